"""From chosen columns to a spec's `data`."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from mlsteps.core.arrays import Bools, Floats
from mlsteps.core.errors import Refusal, quoted
from mlsteps.core.words import count, num
from mlsteps.data.dataset import Label
from mlsteps.data.tables.columns import Column
from mlsteps.data.tables.dates import on_axis
from mlsteps.data.tables.options import Time
from mlsteps.data.tables.suggesting import Choice, Needs
from mlsteps.data.tables.table import Table

_UNEVEN = 10  # times


@dataclass
class Selection:
    data: dict[str, Any]  # as a spec has it
    label: str | None  # the name of the label column
    skipped: int  # rows that lack a value in a chosen column
    notes: list[str]
    uneven: str | None  # why the columns should be standardized, if they should


def select(table: Table, choice: Choice, needs: Needs, time: Time = "elapsed") -> Selection:
    _check_columns(table, choice, needs)
    labels = choice.label.labels() if choice.label else None
    kept = np.logical_and.reduce([column.present for column in choice.columns])
    if labels is not None:
        kept &= np.array([label is not None for label in labels])
    size = int(kept.sum())
    if not size:
        raise Refusal("columns", "No row has a value in all the chosen columns. Choose others.")
    if size > needs.most_points:
        raise Refusal(
            "file",
            f"This algorithm takes at most {needs.most_points:,} points, not {size:,}. Use fewer rows.",
        )

    values, names = zip(*(_axis(column, kept, time) for column in choice.columns), strict=True)
    data: dict[str, Any] = {"points": np.column_stack(values).tolist(), "columns": list(names)}
    notes = [note for column in dict.fromkeys(choice.columns) for note in column.notes]
    if choice.label and labels is not None:
        data["labels"] = list(compress(labels, kept.tolist()))
        notes += _check_classes(choice.label, set(data["labels"]), needs.classes)
    if skipped := len(table) - size:
        verbs = (
            "lacks a value in the chosen columns, and is"
            if skipped == 1
            else "lack a value in the chosen columns, and are"
        )
        notes.append(f"{skipped:,} of the {len(table):,} rows {verbs} left out.")
    return Selection(
        data, choice.label.name if choice.label else None, skipped, notes, _uneven(values, names)
    )


def _check_columns(table: Table, choice: Choice, needs: Needs) -> None:
    fewest, most = needs.columns
    for column in choice.columns:
        if column.question and column.undecided:
            ways = " or ".join(f"{value} ({meaning})" for value, meaning in column.question.choices.items())
            raise Refusal(column.question.option, f"{column.question.text} Choose {ways}.")
        if column.values is None:
            example = next(filter(None, column.labels()), None)
            cause = f"holds text such as {quoted(example)}, not numbers" if example else "is empty"
            raise Refusal(
                "columns",
                " ".join([f"{quoted(column.name)} {cause}.", *(column.notes or ["Choose another column."])]),
            )
    if len(choice.columns) > most:
        raise Refusal("columns", f"This algorithm takes at most {count(most, 'column')}. Choose fewer.")
    if len(choice.columns) < fewest:
        kinds = ", ".join(f"{quoted(column.name)} ({column.kind})" for column in table.columns[:8])
        causes = [note for column in table.columns if column.values is None for note in column.notes]
        causes.append("Choose the columns, or check the separator.")
        raise Refusal(
            "columns",
            f"This needs {count(fewest, 'column')} of numbers or dates, other than IDs. The table has {kinds}"
            f"{' and more' if len(table.columns) > 8 else ''}. {causes[0]}",
        )


def _axis(column: Column, kept: Bools, time: Time) -> tuple[Floats, str]:
    assert column.values is not None
    values, unit = (
        on_axis(column.values[kept], time) if column.kind == "date" else (column.values[kept], column.unit)
    )
    said = not unit or (unit in column.name and not unit.isalpha()) or f"({unit})" in column.name
    return values, column.name if said else f"{column.name} ({unit})"


def _check_classes(column: Column, classes: set[Label], most: int) -> list[str]:
    name = quoted(column.name)
    if len(classes) > most > 0:
        raise Refusal(
            "label",
            f"{name} has {len(classes):,} classes, and this algorithm takes at most {most}. Choose another label column.",
        )
    if any(len(str(label)) > 200 for label in classes):
        raise Refusal(
            "label", f"{name} has a label of more than 200 characters. Choose another label column."
        )
    return spelt_alike((label for label in classes if isinstance(label, str)), "classes", f"In {name}, ")


def spelt_alike(names: Iterable[str], things: str, where: str = "") -> list[str]:
    """A note on the first two names that differ only as careless typing does."""
    seen: dict[str, str] = {}
    for name in sorted(set(names)):
        if (
            twin := seen.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        ) != name:
            both = f"{quoted(twin)} and {quoted(name)}"
            return [f"{where}{both} count as two {things}. If they are one, spell them alike."]
    return []


def _uneven(values: tuple[Floats, ...], names: tuple[str, ...]) -> str | None:
    spreads = sorted((float(v.std()), name) for v, name in zip(values, names, strict=True) if np.ptp(v) > 0)
    if not spreads or not spreads[-1][0] > _UNEVEN * spreads[0][0] > 0:
        return None
    (least, narrow), (most, wide) = spreads[0], spreads[-1]
    return f"{quoted(wide)} is spread {num(most / least, 2)} times as widely as {quoted(narrow)}."
