"""Decides what each column holds, and reads it. What the file leaves open is asked, never guessed."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from mlsteps.core.arrays import Bools
from mlsteps.core.errors import quoted
from mlsteps.core.words import count
from mlsteps.data.dataset import Label
from mlsteps.data.tables import dates, numbers
from mlsteps.data.tables.cells import Cells, no_text, no_value, plain, shape_of
from mlsteps.data.tables.dates import Dates
from mlsteps.data.tables.layout import Layout
from mlsteps.data.tables.numbers import Numbers
from mlsteps.data.tables.options import Decimal, Options, Order, Question

T = TypeVar("T")

_DATE_NAME = re.compile(r"(^|[\W_])(date|datum|fecha)($|[\W_])", re.IGNORECASE)
_CODES_FOR_MISSING = (-999, -9999, -99999, -99.99, -999.9, -999.99)


@dataclass(eq=False)
class Column:
    name: str
    cells: list[str]  # as written
    kind: Literal["number", "date", "text"] = "text"
    values: NDArray[Any] | None = None  # numbers with NaN, or moments with NaT; None for text
    unit: str = ""
    named: bool = True
    notes: list[str] = field(default_factory=list)
    question: Question | None = None  # while it has no answer, the column stays text
    strays: int = 0  # cells that are neither of its kind nor a way of saying "missing"

    @property
    def undecided(self) -> bool:
        return self.question is not None and self.question.answer is None

    @property
    def present(self) -> Bools:
        if self.values is None:
            return np.array([label is not None for label in self.labels()])
        return np.asarray(~np.isnan(self.values))

    def labels(self) -> list[Label | None]:
        """Whole numbers if all of them are, and otherwise text. None where missing."""
        if self.kind == "number" and self.values is not None and not self.strays:
            known = self.values[self.present]
            if (known == known.round()).all() and np.abs(known).max() < 2**53:
                return [int(value) if value == value else None for value in self.values.tolist()]
        distinct = set(self.cells)
        # A dash is a class beside "+", and otherwise a gap.
        dashes = () if "+" in distinct else ("-", "–", "—", "--", ".")
        blank = no_text if self.values is None else no_value
        label = {cell: None if blank(cell) or cell in dashes else cell for cell in distinct}
        return list(map(label.__getitem__, self.cells))


def read_columns(layout: Layout, separator: str | None, options: Options) -> list[Column]:
    columns = [
        Column(name, cells, named=bool(given))
        for name, given, cells in zip(_unique(layout.names), layout.names, layout.columns, strict=True)
    ]
    readers = [_reader(column) for column in columns]
    decimals = {decimal for reader in readers if isinstance(reader, Numbers) for decimal in reader.shown}
    orders = {order for reader in readers if isinstance(reader, Dates) for order in reader.shown}
    if separator is None:  # a workbook's own numbers say nothing of how its text was typed
        decimals.discard("point")
    for column, reader in zip(columns, readers, strict=True):
        if isinstance(reader, Numbers):
            _read_numbers(column, reader, layout.lines, options.decimal, _only(decimals), separator)
        elif isinstance(reader, Dates):
            _read_dates(column, reader, layout.lines, options.dates, _only(orders))
        if reader is not None and column.values is not None:
            _account_for_strays(column, reader.cells, layout.lines)
    return columns


def _only(found: set[T]) -> T | None:
    return next(iter(found)) if len(found) == 1 else None


def _unique(given: list[str]) -> list[str]:
    names: list[str] = []
    for place, text in enumerate(given, 1):
        name = stem = text[:120] or f"Column {place}"
        while name in names:
            name = f"{stem} ({place})" if name == stem else name + "′"
        names.append(name)
    return names


def _reader(column: Column) -> Numbers | Dates | None:
    filled = list(filter(None, column.cells))
    sample = [shape_of(plain(cell)) for cell in filled[:: len(filled) // 200 + 1] if not no_value(cell)]
    sample = sample or [shape_of(plain(cell)) for cell in set(filled) if not no_value(cell)][:200]
    if 2 * sum(numbers.form_of(shape) is not None for shape in sample) > len(sample):
        if _DATE_NAME.search(column.name) and set(sample) == {"9" * 8}:
            return Dates(Cells([f"{c[:4]}-{c[4:6]}-{c[6:]}" if c.isdecimal() else c for c in column.cells]))
        return Numbers(Cells(column.cells))
    if 2 * sum(dates.form_of(shape) is not None for shape in sample) > len(sample):
        return Dates(Cells(column.cells))
    return None


def _read_numbers(
    column: Column,
    reader: Numbers,
    lines: list[int],
    given: Decimal | None,
    elsewhere: Decimal | None,
    separator: str | None,
) -> None:
    name, units = quoted(column.name), [unit for unit in reader.units if unit]
    if len({unit.lower() for unit in units}) > 1:
        column.notes.append(f"{name} mixes units ({units[0]} and {units[1]}), so it stays text. Use one.")
        return
    decimal = _only(reader.shown)
    if len(reader.shown) > 1:
        column.notes.append(f"{name} has both decimal points and decimal commas. Each was read as written.")
    if decimal is None and reader.doubt is not None:
        points = reader.doubtful_marks == {"."} and not reader.shown
        # Between commas, a point is a decimal point.
        decimal = None if reader.shown else "point" if points and separator == "," else elsewhere
        if given or not decimal:
            usual = points and separator != ";" and reader.always_marked
            decimal = given or ("point" if usual else None)
            cell = column.cells[reader.doubt]
            one = Numbers(Cells([cell]))
            choices = {mark: f"{cell} is {one.read(mark)[0]:.10g}" for mark in get_args(Decimal)}
            place = f"{quoted(cell)} in {name} (line {lines[reader.doubt]:,})"
            text = f"{place} may have a decimal mark or a thousands separator."
            column.question = Question("decimal", text, choices, decimal)
            if decimal is None:
                return
            if not given:
                column.notes.append(f"In {name}, the point in {quoted(cell)} was read as a decimal point.")
    column.kind, column.values = "number", reader.read(decimal or "point")
    if units:
        column.unit = units[0]
        if reader.units[""]:
            column.notes.append(f"In {name}, numbers without {units[0]} were read as if they had it.")
    for code in _CODES_FOR_MISSING:
        if (column.values == code).any() and not ((column.values < code / 2) & (column.values != code)).any():
            column.notes.append(f"{name} holds {code}, read as a number. If it means “missing”, write NA.")
    known = column.values[column.present]
    if (
        known.size > 4
        and known.min() > 0
        and np.isclose(known[:-1].sum(), column.values[-1], rtol=1e-9, atol=0)
    ):
        column.notes.append(
            f"The last number in {name} is the sum of the others. If it is a total, remove its row."
        )
    if _DATE_NAME.search(column.name) and known.size and known.min() > 10_000 and known.max() < 80_000:
        column.kind = "date"
        column.values = np.datetime64("1899-12-30", "ms") + (column.values * 86_400).round().astype(
            "timedelta64[s]"
        )
        column.notes.append(f"{name} was read as a spreadsheet's day numbers.")


def _read_dates(
    column: Column, reader: Dates, lines: list[int], given: Order | None, elsewhere: Order | None
) -> None:
    name, order = quoted(column.name), _only(reader.shown)
    if order is None and reader.doubt is not None:
        order = None if reader.shown else elsewhere
        if given or not order:
            order, cell = given, column.cells[reader.doubt]
            text = f"{quoted(cell)} in {name} (line {lines[reader.doubt]:,}) may have the day or the month first."
            one = Dates(Cells([cell]))
            choices = {way: f"{cell} is {dates.in_words(one.read(way)[0])}" for way in get_args(Order)}
            column.question = Question("dates", text, choices, order)
            if order is None:
                return
    column.kind, column.values = "date", reader.read(order or "day-first")
    if reader.short_years:
        column.notes.append(f"In {name}, years of two digits were read as 1950 to 2049.")


def _account_for_strays(column: Column, cells: Cells, lines: list[int]) -> None:
    present = column.present
    strays = np.sort(np.concatenate([rows[~present[rows]] for rows in cells.rows.values()]))
    if len(strays) >= present.sum():
        column.kind, column.values, column.unit = "text", None, ""
    elif len(strays):
        column.strays, first = len(strays), strays[0]
        column.notes.append(
            f"{quoted(column.name)} has {count(len(strays), 'cell')} with no usable {column.kind}, counted as missing: "
            f"{'see ' if len(strays) == 1 else 'the first is '}{quoted(column.cells[first])} on line {lines[first]:,}."
        )
