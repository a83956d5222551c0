"""Dates as people write them, and as numbers for an axis."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mlsteps.core.arrays import Floats, Ints
from mlsteps.data.tables.cells import Cells
from mlsteps.data.tables.options import Order, Time

Moments = NDArray[np.datetime64]

_MONTH_NAMES = (
    "january januar janvier enero", "february februar février febrero", "march märz mrz mars marzo",
    "april avril abril", "may mai mayo", "june juni juin junio", "july juli juillet julio", "august août agosto",
    "september septembre septiembre", "october oktober octobre octubre", "november novembre noviembre",
    "december dezember décembre diciembre",
)  # fmt: skip
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, 5, 12)
    if name[:length] != "jui"
}
_NAME = r"(?P<name>[^\W\d]{3,10})\.?"
_DAY = r"(?P<day>99?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>9999|99)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_CLOCK = (
    r"(?:(?:t|,? )(?P<hour>99?):(?P<minute>99)(?::(?P<second>99)(?:[.,](?P<part>9{1,3})9*)?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|(?P<zone>[-+])(?P<zone_hour>99)(?::?(?P<zone_minute>99))?)?)?"
)
_FORMS = [
    re.compile(_WEEKDAY + date + _CLOCK, re.IGNORECASE)
    for date in (
        r"(?P<year>9999)(?P<mark>[-/.])(?P<month>99?)(?P=mark)(?P<day>99?)",
        r"(?P<year>9999)[-/](?P<month>99)",
        r"(?P<month>99?)[-/](?P<year>9999)",
        rf"(?P<day>99?)\. ?(?P<month>99?)\. ?{_YEAR}",  # no country puts the month first between points
        rf"(?P<first>99?)(?P<mark>[-/])(?P<next>99?)(?P=mark){_YEAR}",
        rf"{_DAY}[- /]?{_NAME},?[- /]?{_YEAR}",
        rf"{_NAME}[- ]{_DAY},?[- ]{_YEAR}",
        rf"{_NAME}[- ](?P<year>9999)",
        rf"{_NAME}-(?P<year>99)",  # Excel's way with months
        r"(?P<year>9999)[- ]?q(?P<quarter>9)",
        r"q(?P<quarter>9)[- /](?P<year>9999)",
        rf"(?P<year>9999)[- ]{_NAME}(?:[- ]{_DAY})?",
    )
]


def form_of(shape: str) -> re.Match[str] | None:
    match = next(filter(None, (form.fullmatch(shape) for form in _FORMS)), None)
    name = match and match.groupdict().get("name")
    return None if name and name.lower() not in MONTHS else match


class Dates:
    """A column of cells that are mostly dates."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.short_years = False
        self.shown: set[Order] = set()  # the orders that its cells prove
        self.doubt: int | None = None  # the first row that can be read in two ways
        self._groups = []
        for shape, rows in cells.rows.items():
            if (form := form_of(shape)) is None:
                continue
            field = _fields(cells.of(shape), form)
            self._groups.append((rows, form, field))
            self.short_years |= len(form["year"]) == 2
            if "first" in form.groupdict():
                first, second = field("first", 0), field("next", 0)
                if ((first > 12) & (first <= 31) & (second <= 12)).any():
                    self.shown.add("day-first")
                if ((second > 12) & (second <= 31) & (first <= 12)).any():
                    self.shown.add("month-first")
                if self.doubt is None and (both := (first != second) & (first <= 12) & (second <= 12)).any():
                    self.doubt = int(rows[both][0])

    def read(self, order: Order) -> Moments:
        """NaT where there is no date. Times with a zone are given in UTC."""
        moments = np.full(len(self.cells.texts), "NaT", "datetime64[ms]")
        for rows, form, field in self._groups:
            words = form.groupdict()
            year, day = field("year", 0), field("day", 1)
            month = field("month", MONTHS.get((words.get("name") or "").lower(), 0))
            if "quarter" in words:
                month = 3 * field("quarter", 0) - 2
            if "first" in words:
                first, second = field("first", 0), field("next", 0)
                swap = (second > 12) if order == "day-first" else (first <= 12)
                day, month = np.where(swap, second, first), np.where(swap, first, second)
            if len(form["year"]) == 2:
                year = year + np.where(year < 50, 2000, 1900)
            hour, minute = field("hour", 0), field("minute", 0)
            valid = (year > 0) & (month >= 1) & (month <= 12) & (hour <= 24) & (minute < 60)
            if form["half"]:
                hour = hour % 12 + (12 if form["half"].lower() == "pm" else 0)
            zone = (60 * field("zone_hour", 0) + field("zone_minute", 0)) * (-1 if form["zone"] == "-" else 1)
            seconds = 60 * (60 * hour + minute - zone) + field("second", 0)
            clock = 1000 * seconds + field("part", 0) * 10 ** (3 - len(form["part"] or ""))
            months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
            days = months + (day - 1).astype("timedelta64[D]")
            valid &= days.astype("datetime64[M]") == months
            moments[rows[valid]] = (days + clock.astype("timedelta64[ms]"))[valid]
        return moments


def _fields(texts: list[str], form: re.Match[str]) -> Callable[[str, int], Ints]:
    """Cells of one shape have each field in the same place, so a field is a slice of a matrix of digits."""
    characters = np.array(texts).view(np.uint32).reshape(len(texts), -1)

    def field(name: str, default: int) -> Ints:
        if not form.groupdict().get(name):
            return np.full(len(texts), default)
        start, end = form.span(name)
        digits: Ints = characters[:, start:end].astype(np.int64) - ord("0")
        return digits @ 10 ** np.arange(end - start - 1, -1, -1)

    return field


def as_iso(moments: Moments) -> list[str | None]:
    """No finer than the column needs."""
    known = moments[~np.isnat(moments)]
    unit = next(unit for unit in ("D", "s", "ms") if (known.astype(f"datetime64[{unit}]") == known).all())
    texts = np.datetime_as_string(moments.astype(f"datetime64[{unit}]")).tolist()
    return [None if text == "NaT" else text for text in texts]


def on_axis(moments: Moments, time: Time) -> tuple[Floats, str]:
    """Numbers and their unit. Counted from a round moment just before the first, a line's intercept means something."""
    first = moments.min()
    days = (moments.max() - first) / np.timedelta64(1, "D")
    whole_days = (moments.astype("datetime64[D]") == moments).all()
    if days > 2 * 365 or time == "calendar":
        years = moments.astype("datetime64[Y]")
        start, end = years.astype(moments.dtype), (years + 1).astype(moments.dtype)
        calendar = 1970 + years.astype(np.int64) + (moments - start) / (end - start)
        digits = 4 if whole_days else 11  # enough to tell two days apart, or two milliseconds
        if time == "calendar":
            return calendar.round(digits), "year"
        origin = int(calendar.min()) // 10 * 10 if days > 20 * 365 else int(calendar.min())
        return (calendar - origin).round(digits), f"years since {origin}"
    scales = ((3, "days", 86_400, "D"), (1 / 8, "hours", 3600, "D"), (1 / 480, "minutes", 60, "h"))
    _, unit, seconds, floor = next((s for s in scales if days >= s[0] or whole_days), (0, "seconds", 1, "m"))
    zero = first.astype(f"datetime64[{floor}]").astype("datetime64[m]")
    clock = "" if floor == "D" else f"{str(zero)[-5:]}, "
    return (moments - zero) / np.timedelta64(seconds, "s"), f"{unit} since {clock}{in_words(zero)}"


def in_words(moment: np.datetime64) -> str:
    if np.isnat(moment):
        return "no date"
    year, month, day = map(int, str(moment.astype("datetime64[D]")).split("-"))
    return f"{day} {_MONTH_NAMES[month - 1][:3].title()} {year}"
