"""Which columns to use, where the person has not said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from mlsteps.data.tables.columns import Column
from mlsteps.data.tables.table import Table

_ID = re.compile(
    r"(?i:#|id|no\.?|nr\.?|s\.? ?no\.?|serial( no\.?)?|index|idx|key|obs|row[ ._]?(names?|number)?|unnamed: \d+"
    r"|.*[ _.-](id|no\.?|nr\.?)|id[ _.-].*|(customer|user|student|patient|passenger|row|sample|order)(id| number))"
    r"|.*[a-z](ID|Id)"
)
_LABEL = re.compile(
    r"label|class|target|species|outcome|category|group|cluster|diagnosis|variety|survived|purchased|y", re.I
)
_RESPONSE = re.compile(r"(y|target|response|output|sales|salary|profit|(sale ?)?price)( ?\(.*\))?", re.I)


class Needs(Protocol):
    """What an algorithm takes. An `Algorithm` is one."""

    @property
    def columns(self) -> tuple[int, int]: ...
    @property
    def classes(self) -> int: ...
    @property
    def most_points(self) -> int: ...


@dataclass(frozen=True)
class Choice:
    columns: list[Column]  # fewer than are needed, if the table has no more that suit
    label: Column | None


def suggest(
    table: Table, needs: Needs, columns: Sequence[str | None] = (), label: str | None = None
) -> Choice:
    """Completes a choice. A column left as None is suggested; a `label` of "" means none."""
    fewest, most = needs.columns
    given = [table.column(name, "columns") if name else None for name in columns]
    chosen = table.column(label, "label") if label else None
    free = [c for c in table.columns if c is not chosen and c not in given and not _is_id(c, table)]
    if label is None and needs.classes:
        chosen = _label(free, needs, fewest - sum(column is not None for column in given))
    axes = _ranked([column for column in free if column is not chosen], table, max(2, fewest))
    if given and all(given) and len(given) >= max(fewest, 1 if most <= 2 else 2):
        return Choice(list(filter(None, given)), chosen)
    if most > 2 and not given:
        measured = [column for column in axes if column.kind != "date"]
        return Choice((measured if len(measured) >= fewest else axes)[:most], chosen)

    given += [None] * (max(fewest, min(2, most)) - len(given))
    several = len(axes) > given.count(None)
    for place, wanted in ((0, re.compile("x", re.I)), (1, _RESPONSE if several else re.compile("y", re.I))):
        named = [column for column in axes if wanted.fullmatch(column.name)]
        if named and place < len(given) and given[place] is None and len(axes) >= given.count(None):
            given[place] = named[0]
            axes.remove(named[0])
    if given[0] is None and (dated := [column for column in axes if _is_date(column)]):
        given[0] = dated[0]
        axes = sorted((column for column in axes if column is not dated[0]), key=_is_date)
    rest = iter(axes)
    return Choice([found for column in given if (found := column or next(rest, None))], chosen)


def can_be_axis(column: Column) -> bool:
    """An undecided column counts, so that its question is asked and not dodged."""
    return column.kind != "text" or column.undecided


def _is_date(column: Column) -> bool:
    return column.kind == "date" or (column.question is not None and column.question.option == "dates")


def _counts_rows(column: Column) -> bool:
    values = column.values
    return (
        column.kind == "number"
        and values is not None
        and len(values) > 2
        and bool((np.diff(values) == 1).all())
        and values[0] in (0, 1)
    )


def _is_id(column: Column, table: Table) -> bool:
    if _ID.fullmatch(column.name):
        return True
    return (
        column is table.columns[0]
        and not column.named
        and table.header > 0
        and not _is_date(column)
        and _distinct(column) == len(table)
    )


def _distinct(column: Column) -> int:
    return (
        len(set(column.labels()) - {None})
        if column.values is None
        else len(np.unique(column.values[column.present]))
    )


def _is_code(column: Column) -> bool:
    """A few whole numbers, much repeated: categories and not measurements."""
    if column.kind != "number" or column.values is None:
        return False
    known = column.values[column.present]
    return bool((known == known.round()).all()) and _distinct(column) <= min(10, len(known) / 3)


def _ranked(columns: list[Column], table: Table, least: int) -> list[Column]:
    """The measurements, in order. Row counts, codes and near-empty columns come in only to make up the number."""

    def fault(column: Column) -> int:
        if column.undecided:
            return 0
        if _distinct(column) == 1 < len(table):
            return 4
        if column is table.columns[0] and _counts_rows(column):
            return 0 if re.fullmatch(r"x|y|t|time|day|week|month|year|hours?", column.name, re.I) else 3
        if _is_code(column) or (
            column.name.lower() != "y"
            and _LABEL.fullmatch(column.name)
            and _distinct(column) < len(table) / 2
        ):
            return 2
        return int(2 * column.present.sum() < len(table))

    faults = {column: fault(column) for column in columns if can_be_axis(column)}
    best = sorted(faults, key=faults.__getitem__)
    return [column for column in faults if not faults[column] or column in best[:least]]


def _label(columns: list[Column], needs: Needs, axes_needed: int) -> Column | None:
    spare = sum(map(can_be_axis, columns)) > axes_needed
    wide = needs.columns[1] > 2

    def named(column: Column) -> bool:
        return bool(_LABEL.fullmatch(column.name)) and column.name.lower() != "y"

    def suits(column: Column) -> bool:
        if column.undecided or column.kind == "date" or (column.kind == "number" and not spare):
            return False
        classes = _distinct(column)
        if named(column):
            return 2 <= classes <= max(needs.classes, 0 if wide else 20)
        # Where every column can be a measurement, a guess must cost neither a column nor a row.
        if wide and (column.kind == "number" or not column.present.all()):
            return False
        if not 2 <= classes <= min(needs.classes, max(2, len(column.cells) - 1)):
            return False
        return column.kind == "text" or column.strays > 0 or str not in set(map(type, column.labels()))

    def merit(column: Column) -> tuple[bool, ...]:
        fits, complete = _distinct(column) <= needs.classes, bool(column.present.all())
        return fits, named(column), column.name.lower() == "y", complete, column.kind == "text"

    return max(filter(suits, reversed(columns)), key=merit, default=None)
