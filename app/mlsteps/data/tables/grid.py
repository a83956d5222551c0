"""Rows of cells, before anything is known about what they mean."""

from dataclasses import dataclass, field

from mlsteps.core.errors import Refusal
from mlsteps.data.tables.options import MOST_COLUMNS, MOST_ROWS, Question

# Tuples, which the garbage collector soon stops watching: 100,000 lists would double the time.
Row = tuple[str, ...]


@dataclass
class Grid:
    rows: list[Row]  # without the empty ones
    lines: list[int]  # where each is in the file, from 1
    separator: str | None = None  # None for a workbook
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


def check_size(rows: int = 0, columns: int = 0) -> None:
    if rows > MOST_ROWS:
        raise Refusal(
            "file", f"The limit is {MOST_ROWS:,} rows, and this table has more. Use a sample of it."
        )
    if columns > MOST_COLUMNS:
        raise Refusal(
            "file",
            f"The limit is {MOST_COLUMNS} columns, and this table has {columns:,}. Keep those you need.",
        )
