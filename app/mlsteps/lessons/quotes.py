"""Numbers that the prose quotes. A link such as `[3.46](#first:cost@3)` ties one to its figure."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote

from mlsteps.core.errors import Refusal, unknown
from mlsteps.lessons.figures import NAME, Figure, changed
from mlsteps.runner import At, Runner, parse_at

_TIE = re.compile(rf"#({NAME})(?::([^@?]+))?(?:@([^?]*))?(?:\?(.*))?")
# Digits in a name, such as L2 or 3-D, are no quantity.
_NUMBER = re.compile(r"(?<![\w.])[-−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-−+]?\d+)?(?!\d|-D\b)")


@dataclass(frozen=True)
class Tie:
    figure: Figure
    value: str | None  # what is quoted; None in a link that only leads to the figure
    step: At
    spec: dict[str, Any]  # the figure's own, unless the link changes a setting
    second: bool  # whether it is about the second run of a comparison

    @property
    def reachable(self) -> bool:
        """Whether the figure can be taken there. Two algorithms share a timeline whose steps are neither's."""
        versus = self.figure.versus
        apart = versus is not None and versus.algorithm["id"] != self.spec["algorithm"]
        return not self.second and not (apart and isinstance(self.step, int))


@dataclass(frozen=True)
class Quote:
    line: int
    section: int
    text: str
    tie: Tie | None  # None if the author marks it as no run's number


@dataclass(frozen=True)
class Loose:
    """A number in no link."""

    line: int
    section: int
    text: str
    in_maths: bool


def numbers_in(text: str) -> list[str]:
    """Prose or TeX."""
    return _NUMBER.findall(re.sub(r"\\[A-Za-z]+", " ", text).replace("{,}", ","))


def read_tie(address: str, figures: dict[str, Figure]) -> Tie | None:
    """None for any other link, such as one to a heading."""
    if not (match := _TIE.fullmatch(unquote(address))):
        return None
    name, value, step, query = match.groups()
    if name not in figures:
        if match[0] == f"#{name}":
            return None
        raise Refusal("link", unknown("figure named", name, figures))
    spec, versus = figures[name].spec, figures[name].versus
    second = value is not None and value.startswith("versus.")
    if value and second:
        if versus is None:
            raise Refusal("link", f"The figure named {name} has no second run. Give it a `versus` line.")
        spec, value = versus.beside(spec), value.removeprefix("versus.")
    if query:
        entries = dict(parse_qsl(query.replace("+", "%2B"), keep_blank_values=True))  # as in kmeans++
        spec = Runner(changed(spec, entries), scene=False).job.spec
    return Tie(figures[name], value, parse_at(step, "step"), spec, second)
