"""Tells names from data, at the top of a file."""

import re
from collections import Counter
from functools import cache
from itertools import zip_longest

from mlsteps.data.tables import dates, numbers
from mlsteps.data.tables.cells import no_value, plain, shape_of
from mlsteps.data.tables.grid import Row
from mlsteps.data.tables.options import TITLE_ROWS

_UNIT = re.compile(
    r"[(\[].*[)\]]|[-–%$€£]|°?[CFK]|[kcmµn]?(m|g|s|l|L|V|A|W|N|J|Pa|Hz|mol)[23²³]?(/\w{1,3})?|h|min|yr|years?|days?"
    r"|lbs?|in|ft|mph|ppm|USD|EUR|GBP|units?"
)


class Survey:
    """Which columns hold numbers or dates, judged from rows spread through the file."""

    def __init__(self, rows: list[Row]) -> None:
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

    def tally(self, row: Row) -> tuple[int, int]:
        """How many values a row has where values belong, and how many words."""
        present = [cell for i in self.valued if i < len(row) and not no_value(cell := row[i].strip())]
        values = sum(map(self.is_value, present))
        return values, len(present) - values

    def is_data(self, row: Row) -> bool:
        values, words = self.tally(row)
        return values > words and 2 * filled(row) > self.used


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def is_sideways(rows: list[Row], survey: Survey) -> bool:
    """As a textbook prints it: a row for x and a row for y, each after its name."""
    if not 2 <= len(rows) <= 3 or len(set(map(len, rows))) > 1:
        return False
    named = all(not survey.is_value(row[0]) and all(map(survey.is_value, row[1:])) for row in rows)
    return named and (len(rows[0]) > 4 or [row[0].strip().lower() for row in rows[:2]] == ["x", "y"])


def find_header(rows: list[Row], survey: Survey) -> int | None:
    """The fullest row of words above the data."""
    top = rows[:TITLE_ROWS]
    if not survey.valued:
        return max(range(min(len(top), 10)), key=lambda i: filled(top[i]))
    data = [survey.is_data(row) for row in top]
    steady = next((i for i in range(len(top)) if all(data[i : i + 3])), len(top))
    if _has_numbers_for_names(rows[steady : steady + 50], survey):
        return steady
    best, fullest = None, 0
    for i, row in enumerate(top[:steady]):
        values, words = survey.tally(row)
        named = words > values or (words == values > 0 and not _has_typo(row, survey))
        if not named or 2 * filled(row) <= survey.used - (
            len(row) >= survey.width > 1 and not row[0].strip()
        ):
            continue
        # Of two that are as full, the lower is nearer the data, unless it is units or a gap in the data.
        lower = best is not None and not (values or data[i - 1] or (best == i - 1 and is_units(row, survey)))
        if filled(row) > fullest or (filled(row) == fullest and lower):
            best, fullest = i, filled(row)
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
        and filled(top[steady - 1]) > 1
        and not any(map(survey.is_value, top[steady - 1]))
    ):
        return steady - 1
    return best


def _has_typo(row: Row, survey: Survey) -> bool:
    """Whether its words are spoilt numbers, such as "about 1.5", and not names, such as "x1"."""
    return any(
        re.search(r"(?<![^\W\d])\d[.,]\d|^\W*(\d|(?i:inf|infinity)$)", row[i]) and not survey.is_value(row[i])
        for i in survey.valued
        if i < len(row)
    )


def _has_numbers_for_names(rows: list[Row], survey: Survey) -> bool:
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
        decimals = not any(cell.lstrip("-").isdigit() for cells in below[:2] for cell in cells)
        return not rows[0][0].strip() or (decimals and len(names) > 2)
    year = re.compile(r"(1[89]|20)\d\d")
    years = all(year.fullmatch(str(name)) for name in names) and names[1] - names[0] in (1, 5, 10)
    return years and not any(2 * sum(bool(year.fullmatch(c)) for c in cells) >= len(cells) for cells in below)


def past_titles(rows: list[Row], survey: Survey) -> int:
    def begins(row: Row) -> bool:
        values, words = survey.tally(row)
        return values >= max(1, words) and len(row) >= min(2, survey.width)

    return next((i for i, row in enumerate(rows[:TITLE_ROWS]) if begins(row)), 0)


def is_units(row: Row, survey: Survey) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    if any(map(survey.is_value, cells)):
        return False
    # "m" and "F" are units only where numbers belong.
    if set(cells) != {"-"} and not any(
        _UNIT.fullmatch(row[i].strip("- ")) for i in survey.valued if i < len(row)
    ):
        return False
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) >= len(cells)
