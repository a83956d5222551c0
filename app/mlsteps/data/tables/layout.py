"""Finds the table among a file's rows: past titles, under its names, and short of its totals."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from mlsteps.core.errors import Refusal, quoted
from mlsteps.core.words import count
from mlsteps.data.tables import dates, numbers
from mlsteps.data.tables.cells import no_value, plain, shape_of
from mlsteps.data.tables.grid import Grid, check_size
from mlsteps.data.tables.options import TITLE_ROWS

_SUMMARY = re.compile(
    r"((grand|sub) ?)?(totals?|sum|mean|average|median|std\.? ?dev\.?|summe|gesamt|insgesamt|mittelwert|totale):?",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-–%$€£]|°?[CFK]|[kcmµn]?(m|g|s|l|L|V|A|W|N|J|Pa|Hz|mol)[23²³]?(/\w{1,3})?|h|min|yr|years?|days?"
    r"|lbs?|in|ft|mph|ppm|USD|EUR|GBP|units?"
)


@dataclass
class Layout:
    names: list[str]  # "" where a column has none
    columns: list[list[str]]
    lines: list[int]  # each row's place in the file
    header: int  # the line of the names, or 0
    notes: list[str]


class _Survey:
    """Which columns hold numbers or dates, judged from rows spread through the file."""

    def __init__(self, rows: list[list[str]]) -> None:
        self._reads = cache(lambda shape: bool(numbers.form_of(shape) or dates.form_of(shape)))
        sample = rows[:: -(len(rows) // 100 + 1)]
        widths = Counter(len(row) for row in sample if any(self.is_value(cell) for cell in row))
        self.width = (widths or Counter(map(len, sample))).most_common(1)[0][0]
        self.valued = []
        self.used = 0
        sample = [row for row in sample if any(self.is_value(cell) for cell in row)] or sample
        for place, cells in enumerate(zip_longest(*sample, fillvalue="")):
            present = [cell for cell in cells if not no_value(cell.strip())]
            self.used += 2 * sum(bool(cell.strip()) for cell in cells) >= len(cells)
            if present and 2 * sum(map(self.is_value, present)) >= len(present):
                self.valued.append(place)

    def is_value(self, cell: str) -> bool:
        return self._reads(shape_of(plain(cell.strip())))

    def tally(self, row: list[str]) -> tuple[int, int]:
        """How many values a row has where values belong, and how many words."""
        present = [cell for i in self.valued if i < len(row) and not no_value(cell := row[i].strip())]
        values = sum(map(self.is_value, present))
        return values, len(present) - values

    def is_data(self, row: list[str]) -> bool:
        values, words = self.tally(row)
        return values > words and 2 * _filled(row) > self.used


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def lay_out(grid: Grid, header_line: int | None) -> Layout:
    rows, lines, notes = grid.rows, grid.lines, []
    if not rows:
        raise Refusal("file", "The file is empty. Choose one with a table in it.")
    survey = _Survey(rows)
    if header_line is None:
        header = _header(rows, survey)
    elif header_line and header_line not in lines:
        raise Refusal(
            "header", f"Line {header_line:,} is empty. Give the line with the names, or 0 for none."
        )
    else:
        header = lines.index(header_line) if header_line else None

    if header is None:
        start = 0 if header_line == 0 else _past_titles(rows, survey)
        top, names = start, []
        notes.append("No row of names was found, so the columns are numbered.")
    else:
        top, start, names = header, header + 1, [" ".join(cell.split()) for cell in rows[header]]
        names[0] = names[0].removeprefix("# ")
        if start < len(rows) - 1 and _is_units(rows[start], survey):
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
    columns = [_tidy(cells) for cells in zip_longest(*rows, fillvalue="")]
    pairs = [
        (name or "", cells or [""] * len(rows))
        for name, cells in zip_longest(names, columns)
        if name or any(cells or ())
    ]
    line = 0 if header is None else grid.lines[header]
    return Layout([name for name, _ in pairs], [cells for _, cells in pairs], lines, line, notes)


def _header(rows: list[list[str]], survey: _Survey) -> int | None:
    """The fullest row of words above the data."""
    top = rows[:TITLE_ROWS]
    if not survey.valued:
        return max(range(min(len(top), 10)), key=lambda i: _filled(top[i]))
    data = [survey.is_data(row) for row in top]
    steady = next((i for i in range(len(top)) if all(data[i : i + 3])), len(top))
    if _has_numbers_for_names(rows[steady : steady + 50], survey):
        return steady
    best, fullest = None, 0
    for i, row in enumerate(top[:steady]):
        values, words = survey.tally(row)
        named = words > values or (words == values > 0 and not _has_typo(row, survey))
        if not named or 2 * _filled(row) <= survey.used - (
            len(row) >= survey.width > 1 and not row[0].strip()
        ):
            continue
        # Of two that are as full, the lower is nearer the data, unless it is units or a gap in the data.
        lower = best is not None and not (data[i - 1] or (best == i - 1 and _is_units(row, survey)))
        if _filled(row) > fullest or (_filled(row) == fullest and lower):
            best, fullest = i, _filled(row)
    if (
        best is None
        and steady < len(top)
        and survey.tally(top[steady])[1]
        and not _has_typo(top[steady], survey)
    ):
        return steady
    # Too few names, hard above the data, are a sign of cells that were split: `_fitted` says so.
    if (
        best is None
        and steady
        and _filled(top[steady - 1]) > 1
        and not any(map(survey.is_value, top[steady - 1]))
    ):
        return steady - 1
    return best


def _has_typo(row: list[str], survey: _Survey) -> bool:
    """Whether its words are spoilt numbers, such as "about 1.5", and not names, such as "x1"."""
    return any(
        re.search(r"(?<![^\W\d])\d[.,]\d|^\W*\d", row[i]) and not survey.is_value(row[i])
        for i in survey.valued
        if i < len(row)
    )


def _has_numbers_for_names(rows: list[list[str]], survey: _Survey) -> bool:
    """Years across the top of other numbers, or the 0, 1, 2 that pandas puts over decimals."""
    if len(rows) < 3:
        return False
    first = {
        i: int(cell) for i, text in enumerate(rows[0]) if re.fullmatch("[0-9]{1,4}", cell := text.strip())
    }
    names = list(first.values())
    if len(names) < 2 or len(names) < survey.tally(rows[0])[0] or names != sorted(set(names)):
        return False
    below = [[row[i].strip() for row in rows[1:] if i < len(row)] for i in first]
    if names == list(range(len(names))):
        return not rows[0][0].strip() or not any(
            cell.lstrip("-").isdigit() for cells in below[:2] for cell in cells
        )
    year = re.compile(r"(1[89]|20)\d\d")
    years = all(year.fullmatch(str(name)) for name in names) and names[1] - names[0] in (1, 5, 10)
    return years and not any(2 * sum(bool(year.fullmatch(c)) for c in cells) >= len(cells) for cells in below)


def _past_titles(rows: list[list[str]], survey: _Survey) -> int:
    def begins(row: list[str]) -> bool:
        values, words = survey.tally(row)
        return values >= max(1, words) and len(row) >= min(2, survey.width)

    return next((i for i, row in enumerate(rows[:TITLE_ROWS]) if begins(row)), 0)


def _is_units(row: list[str], survey: _Survey) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    if any(map(survey.is_value, cells)) or not survey.valued:
        return False
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) >= len(cells)


def _remark(row: list[str], survey: _Survey) -> bool:
    return row[0] == "#" or row[0][:2] == "# " or (len(row) == 1 < survey.width and not no_value(row[0]))


def _footer(row: list[str], above: list[list[str]], survey: _Survey) -> str | None:
    for place, cell in enumerate(row):
        if word := cell.strip():
            # "Average" may also be a rating, which other rows then have too.
            if _SUMMARY.fullmatch(word) and all(other[place : place + 1] != [cell] for other in above):
                return "a summary"
            break
    if survey.valued and not any(map(survey.is_value, row)) and 2 * _filled(row) <= max(2, survey.used):
        first = next(cell.strip() for cell in row if cell.strip())
        return "a note" if " " in first or ":" in first or len(row) < survey.width else None
    return None


def _fitted(
    names: list[str], rows: list[list[str]], lines: list[int], survey: _Survey, notes: list[str]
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
            if _filled(row[width:]):
                raise Refusal(
                    "file",
                    f"Line {line:,} has {len(row)} cells and the table has {count(width, 'column')}: {_shown(row)}. "
                    "Put quotes round any name, number or text with the separator in it.",
                )
    if min(widths) < (named := max((i for i, name in enumerate(names, 1) if name), default=width)):
        short = [line for row, line in zip(rows, lines, strict=True) if len(row) < named]
        notes.append(
            f"Too few cells in {count(len(short), 'row')}, first at line {short[0]:,}: the last count as missing."
        )
    return names


def _has_split_numbers(rows: list[list[str]]) -> bool:
    """Whether a column is what an unquoted thousands comma leaves behind."""
    return any(
        all(re.fullmatch(r"\d{3}(\.\d*)?", cell) for cell in cells) and any(cell[0] == "0" for cell in cells)
        for cells in zip(*rows[:100], strict=True)
    )


def _tidy(cells: tuple[str, ...]) -> list[str]:
    joined = "".join(cells)
    if "\n" in joined or "\t" in joined:
        return [" ".join(cell.split()) for cell in cells]
    return list(map(str.strip, cells))


def _shown(row: list[str]) -> str:
    return quoted(", ".join(cell.strip() for cell in row if cell.strip()))
