"""Numbers as people write them: 1,234.5, 1.234,5, −3 %, ($12), 5 kg."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from mlsteps.core import limits
from mlsteps.core.arrays import Floats
from mlsteps.data.tables.cells import Cells
from mlsteps.data.tables.dates import MONTHS
from mlsteps.data.tables.options import Decimal

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪￥]|USD|EUR|GBP|CHF|JPY|INR|Rs\.?|kr\.?)"
_UNIT = rf"(?:{_CURRENCY}|[%‰]|°[CF]?|[kmc]?[gm][²³]?|ms|s|h|min|ml|lbs?|ft|(?<= )[^\W\d][^\s\d()]{{0,9}})"
_FORM = re.compile(
    rf"'?(?P<open>\()?(?P<sign>[-+])? ?(?:(?P<before>{_CURRENCY}) ?(?P<inner>[-+(])?)?"
    r"(?P<body>(?P<digits>[.,]?9(?:[9.,' ]*9)?\.?)(?:[eE][-+]?9{1,3})?)"
    rf"(?P<minus>-)? ?(?P<after>{_UNIT})?(?P<close>\))?"
)
# Thousands may be grouped in threes or, as in India, in twos and a three.
_GRAMMAR: dict[Decimal, re.Pattern[str]] = {
    "point": re.compile(r"(?:9*|9{1,3}(?:[,' ]999)+|99?(?:,99)+,999)(?:\.9*)?"),
    "comma": re.compile(r"(?:9*|9{1,3}(?:[.' ]999)+)(?:,9+)?"),
}


@dataclass(frozen=True)
class Form:
    """How the numbers of one shape are written."""

    body: slice
    sign: int
    unit: str
    decimals: tuple[Decimal, ...]  # the decimal marks with which it can be read
    mark: str  # the point or comma that it has, if any

    @property
    def doubtful(self) -> bool:
        return bool(self.mark) and len(self.decimals) == 2


def form_of(shape: str) -> Form | None:
    match = _FORM.fullmatch(shape) if len(shape) < 400 else None
    if match is None:
        return None
    if (match["after"] or "").lower().rstrip(".") in MONTHS:  # 5 Jan
        return None
    digits, bracket = match["digits"], bool(match["open"]) or match["inner"] == "("
    decimals = tuple(decimal for decimal, grammar in _GRAMMAR.items() if grammar.fullmatch(digits))
    if not decimals or bracket != bool(match["close"]):
        return None
    mark = "." if "." in digits else "," if "," in digits else ""
    unit = match["before"] or ""
    if len(decimals) == 2 and mark:
        if digits != match["body"]:  # an exponent follows a decimal mark
            decimals = ("point" if mark == "." else "comma",)
        elif unit in ("$", "£") and mark == ",":
            decimals = ("point",)
    negative = bracket or "-" in (match["sign"], match["inner"], match["minus"])
    unit = " ".join(filter(None, (unit, match["after"])))
    return Form(slice(*match.span("body")), -1 if negative else 1, unit, decimals, mark)


class Numbers:
    """A column of cells that are mostly numbers."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.forms = {shape: form for shape in cells.rows if (form := form_of(shape))}
        self.units: Counter[str] = Counter()
        self.shown: set[Decimal] = set()  # the decimal marks that its cells prove
        self.doubt: int | None = None  # the first row that can be read in two ways
        for shape, form in self.forms.items():
            self.units[form.unit] += len(cells.rows[shape])
            if not form.doubtful:
                self.shown.update(form.decimals if form.mark else ())
            elif any(text[form.body.start] == "0" for text in cells.of(shape)):  # 0,123 has no thousands
                self.shown.add("point" if form.mark == "." else "comma")
            elif self.doubt is None:
                self.doubt = int(cells.rows[shape][0])

    @property
    def doubtful_marks(self) -> set[str]:
        return {form.mark for form in self.forms.values() if form.doubtful}

    @property
    def always_marked(self) -> bool:
        return all(form.mark for form in self.forms.values())

    def read(self, decimal: Decimal) -> Floats:
        """NaN where there is no number. `decimal` decides only for cells that can be read in two ways."""
        values = np.full(len(self.cells.texts), np.nan)
        for shape, form in self.forms.items():
            texts = self.cells.of(shape)
            if shape[form.body] != shape:
                texts = [text[form.body] for text in texts]
            joined = "\n".join(texts).replace(" ", "").replace("'", "")
            if (decimal if decimal in form.decimals else form.decimals[0]) == "point":
                joined = joined.replace(",", "")
            else:
                joined = joined.replace(".", "").replace(",", ".")
            values[self.cells.rows[shape]] = form.sign * np.fromiter(
                map(float, joined.split("\n")), np.float64
            )
        values[np.abs(values) > limits.NUMBER] = np.nan
        values += 0.0  # no negative zero
        return values
