"""Text whose columns are set apart by spaces."""

import re
from collections import Counter

import numpy as np

from mlsteps.core.errors import Refusal
from mlsteps.data.tables.grid import Row, check_size
from mlsteps.data.tables.options import TITLE_ROWS

_WORD = re.compile(r'"([^"]*)"|(\S+)')
_NUMBER = re.compile(r"(?<!\S)[-+−]?[.,]?\d[\d.,]*(?!\S)")
_TWO_NUMBERS = re.compile(r"(?<!\S)[-+−]?[\d.,]+(?! \d{3}\b) +[-+−]?[\d.,]+(?!\S)")


def split_aligned(lines: list[str], places: list[int]) -> list[Row]:
    """Split at every gap, at wide gaps, or where the columns line up: whichever gives rows of one length."""
    lines = [re.sub("^#(?= )", " ", line) if i < TITLE_ROWS else line for i, line in enumerate(lines)]
    if max(map(len, lines), default=0) > 20_000:
        raise Refusal("file", "This does not look like a table: a line is very long. Save it as CSV or xlsx.")
    rows = [tuple(map("".join, _WORD.findall(line)) if '"' in line else line.split()) for line in lines]
    start = _first_of_body(lines)
    check_size(columns=max(map(len, rows[start : start + 2]), default=0))
    head = max(0, start - 1)
    if len(set(map(len, rows[head:]))) <= 1:
        return rows
    wide = [tuple(re.split(r"\s{2,}|\t", line.strip())) for line in lines]
    if _even(wide[head:]):
        return wide
    usual = Counter(map(len, rows[start:])).most_common(1)[0][0]
    if usual == 1:
        return [(line,) for line in lines]
    for top in (head, start):
        cut = _at_gutters(lines, top)
        all_named = top == start or all(name.strip() for name in cut[0][1:])
        if _even(cut) and all_named and (top == head or len(set(map(len, rows[start:]))) > 1):
            return [(line,) for line in lines[:top]] + cut
    if start and len(rows[head]) not in (usual, usual - 1):
        rows[:start] = [(line,) for line in lines[:start]]
    for row, line, place in zip(rows[start:], lines[start:], places[start:], strict=True):
        if len(row) != usual and (place < places[-1] or _NUMBER.match(line.lstrip())):
            raise Refusal(
                "table",
                f"Line {place:,} has {len(row)} cells where most have {usual}, and spaces cannot show which is "
                "which. Write NA in the gaps, or save the table as CSV.",
            )
    return rows


def _first_of_body(lines: list[str]) -> int:
    """The first line that is mostly numbers or, failing that, has as many as the last few."""
    counts = [len(_NUMBER.findall(line)) for line in lines[:TITLE_ROWS]]
    usual = max(1, min(counts[-3:], default=1))
    return next(
        (
            i
            for i, found in enumerate(counts)
            if 2 * found > len(lines[i].split()) or min(counts[i : i + 2]) >= usual
        ),
        0,
    )


def _even(rows: list[Row]) -> bool:
    """Rows of one length, in which no cell has joined two numbers."""
    if len(set(map(len, rows))) != 1 or len(rows[0]) < 2:
        return False
    return not any(_TWO_NUMBERS.search(cell) for row in rows[:TITLE_ROWS] for cell in row)


def _at_gutters(lines: list[str], top: int) -> list[Row]:
    """Cut where every line has a space."""
    used = np.zeros(max(map(len, lines)) + 1, bool)
    for line in lines[top:]:
        used[: len(line)] |= np.frombuffer(line.encode("utf-32-le"), np.uint32) != ord(" ")
    edges = np.flatnonzero(np.diff(used, prepend=False)).reshape(-1, 2).tolist()
    check_size(columns=len(edges))
    return [tuple(line[a:b] for a, b in edges) for line in lines[top:]]
