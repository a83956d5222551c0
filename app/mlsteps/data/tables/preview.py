"""A table as the API describes it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from mlsteps.core.errors import Refusal
from mlsteps.data.tables.columns import Column
from mlsteps.data.tables.dates import as_iso
from mlsteps.data.tables.options import Time
from mlsteps.data.tables.selection import select
from mlsteps.data.tables.suggesting import Needs, can_be_axis, suggest
from mlsteps.data.tables.table import Table


def described(table: Table, rows: int | None = None) -> dict[str, Any]:
    """An undecided column comes as the text that was written, with a note and a question."""
    asked = [column.question for column in table.columns if column.question]
    undecided = [
        f"{question.text} The column stays text until `{question.option}` is {' or '.join(question.choices)}."
        for question in asked
        if question.answer is None
    ]
    return {
        "columns": [
            {
                "name": c.name,
                "kind": c.kind,
                "unit": c.unit,
                "axis": can_be_axis(c),
                "values": _values(c, rows),
            }
            for c in table.columns
        ],
        "rows": len(table),
        "header": table.header,
        "notes": [*table.notes, *undecided, *(note for column in table.columns for note in column.notes)],
        "questions": list(map(asdict, table.questions + asked)),
    }


def selected(
    table: Table, needs: Needs, columns: Sequence[str], label: str | None, time: Time
) -> dict[str, Any]:
    """The chosen columns and their points. Where they give none, the cause: the table is still worth seeing."""
    choice = suggest(table, needs, columns, label)
    asked = {c.question.option: c.question for c in reversed(choice.columns) if c.question}
    reply = {
        "columns": [column.name for column in choice.columns],
        "label": choice.label.name if choice.label else None,
        "questions": list(map(asdict, [*table.questions, *asked.values()])),
        "notes": table.notes,
    }
    try:
        selection = select(table, choice, needs, time)
    except Refusal as refusal:
        return reply | {"data": None, "problem": {"field": refusal.field, "message": refusal.message}}
    return reply | vars(selection) | {"notes": table.notes + selection.notes, "problem": None}


def _values(column: Column, rows: int | None) -> Any:
    if column.values is None:
        return column.labels()[:rows]
    # The JSON writer makes null of NaN.
    return as_iso(column.values[:rows]) if column.kind == "date" else column.values[:rows]
