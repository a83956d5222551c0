"""Finds the table among a file's rows: past titles, under its names, and short of its totals."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from operator import itemgetter
from unicodedata import is_normalized, normalize

from mlsteps.core.errors import Refusal, quoted
from mlsteps.core.words import count
from mlsteps.data.tables.cells import no_value
from mlsteps.data.tables.grid import Grid, Row, check_size
from mlsteps.data.tables.header import Survey, filled, find_header, is_sideways, is_units, past_titles

_SUMMARY = re.compile(
    r"((grand|sub) ?)?(totals?([ (].*)?|sum|mean|average|median|std\.? ?dev\.?|summe|gesamt|insgesamt|mittelwert|totale):?",
    re.IGNORECASE,
)


@dataclass
class Layout:
    names: list[str]  # "" where a column has none
    columns: list[list[str]]
    lines: list[int]  # each row's place in the file
    header: int  # the line of the names, or 0
    notes: list[str]


def lay_out(grid: Grid, header_line: int | None) -> Layout:
    rows, lines, notes = grid.rows, grid.lines, []
    if not rows:
        raise Refusal("file", "The file is empty. Choose one with a table in it.")
    survey = Survey(rows)
    if header_line is None and is_sideways(rows, survey):
        rows = list(zip(*rows, strict=True))
        lines, survey = lines[:1] * len(rows), Survey(rows)
        notes.append("The table runs across the page, so each row was read as a column.")
    if header_line is None:
        header = find_header(rows, survey)
    elif header_line and header_line not in lines:
        raise Refusal(
            "header", f"Line {header_line:,} is empty. Give the line with the names, or 0 for none."
        )
    else:
        header = lines.index(header_line) if header_line else None

    if header is None:
        start = 0 if header_line == 0 else past_titles(rows, survey)
        top, names, line = start, [], 0
        notes.append("No row of names was found, so the columns are numbered.")
    else:
        top, start, names = header, header + 1, list(map(_tidy, rows[header]))
        names[0], line = names[0].removeprefix("# "), lines[header]
        if header_line is None and survey.is_data(rows[header]):
            notes.append(f"Line {lines[header]:,} was read as the columns' names, though it holds numbers.")
        if start < len(rows) - 1 and is_units(rows[start], survey):
            units = [cell.strip(" ()[]-–") for cell in rows[start]]
            names = [f"{a} ({b})" if b else a for a, b in zip_longest(names, units, fillvalue="")]
            notes.append(f"Line {lines[start]:,} was read as the columns' units.")
            start += 1
    if top:
        notes.append(f"Left out {count(top, 'line')} above the table, from {_shown(rows[0])}.")

    end = len(rows)
    while end > start + 1 and (why := _footer(rows[end - 1], rows[start : min(end - 1, start + 50)], survey)):
        end -= 1
        if len(rows) - end <= 5:
            notes.append(f"Left out line {lines[end]:,}, {why}: {_shown(rows[end])}.")
    again = rows[header] if header is not None and survey.valued else None
    kept = [
        i
        for i in range(start, end)
        if rows[i] != again and not (rows[i][0][:1] == "#" and _remark(rows[i], survey))
    ]
    if len(kept) < end - start:
        notes.append(f"Left out {count(end - start - len(kept), 'line')} of comments or repeated names.")
    rows, lines = [rows[i] for i in kept], [lines[i] for i in kept]
    if not rows:
        raise Refusal("file", "There are no rows of data under the columns' names. Add some.")
    check_size(rows=len(rows))
    names = _fitted(names, rows, lines, survey, notes)
    columns = _columns(rows)
    pairs = [
        (name or "", cells or [""] * len(rows))
        for name, cells in zip_longest(names, columns)
        if name or any(cells or ())
    ]
    return Layout([name for name, _ in pairs], [cells for _, cells in pairs], lines, line, notes)


def _remark(row: Row, survey: Survey) -> bool:
    return row[0] == "#" or row[0][:2] == "# " or (len(row) == 1 < survey.width and not no_value(row[0]))


def _footer(row: Row, above: list[Row], survey: Survey) -> str | None:
    for place, cell in enumerate(row):
        if word := cell.strip():
            # "Average" may also be a rating, which other rows then have too.
            others = (other[place].strip() for other in above if place < len(other))
            if _SUMMARY.fullmatch(word) and all(other[:5] != word[:5] for other in others):
                return "a summary"
            break
    if survey.valued and not any(map(survey.is_value, row)) and 2 * filled(row) <= max(2, survey.used):
        first = next(cell.strip() for cell in row if cell.strip())
        return "a note" if " " in first or ":" in first or len(row) < survey.width else None
    return None


def _fitted(
    names: list[str], rows: list[Row], lines: list[int], survey: Survey, notes: list[str]
) -> list[str]:
    """The names, given that the rows fit under them. A row that is too long has its cells in the wrong columns."""
    widths = set(map(len, rows))
    if names and widths == {len(names) + 1} and any(row[-1].strip() for row in rows):
        firsts = [row[0].strip() for row in rows]
        counted = all(map(str.isdecimal, firsts)) and firsts in (
            [str(i + d) for i in range(len(rows))] for d in (0, 1)
        )
        if counted or (
            0 not in survey.valued and len(set(firsts)) == len(firsts) and not _has_split_numbers(rows)
        ):
            notes.append("There is one name fewer than columns, so the first column was read as row names.")
            return ["", *names]
    width = len(names) or survey.width
    if max(widths) > width:
        for row, line in zip(rows, lines, strict=True):
            if filled(row[width:]):
                raise Refusal(
                    "table",
                    f"Line {line:,} has {len(row)} cells and the table has {count(width, 'column')}: {_shown(row)}. "
                    "Put quotes round any name, number or text with the separator in it.",
                )
    if min(widths) < (named := max((i for i, name in enumerate(names, 1) if name), default=width)):
        short = [line for row, line in zip(rows, lines, strict=True) if len(row) < named]
        notes.append(
            f"Too few cells in {count(len(short), 'row')}, first at line {short[0]:,}: the last count as missing."
        )
    return names


def _has_split_numbers(rows: list[Row]) -> bool:
    """Whether a column is what an unquoted thousands comma leaves behind."""
    return any(
        all(re.fullmatch(r"\d{3}(\.\d*)?", cell) for cell in cells) and any(cell[0] == "0" for cell in cells)
        for cells in zip(*rows[:100], strict=True)
    )


def _columns(rows: list[Row]) -> list[list[str]]:
    width = max(map(len, rows))
    rows = [row + ("",) * (width - len(row)) if len(row) < width else row for row in rows]
    columns = [list(map(str.strip, map(itemgetter(place), rows))) for place in range(width)]
    for cells in columns:
        if "\n" in (joined := "".join(cells)) or "\t" in joined or not is_normalized("NFC", joined):
            cells[:] = map(_tidy, cells)
    return columns


def _tidy(cell: str) -> str:
    """On one line, and with each accent joined to its letter."""
    return normalize("NFC", " ".join(cell.split()))


def _shown(row: Row) -> str:
    return quoted(", ".join(cell.strip() for cell in row if cell.strip()))
