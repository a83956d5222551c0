"""Numbers and users' text, as TeX."""

import re
from collections.abc import Iterable

from mlsteps.core.words import parts

_ESCAPES = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}


def num(value: float, digits: int = 3) -> str:
    text, power = parts(value, digits)
    text = text.replace(",", "{,}")
    return text if power is None else rf"{text}{{\times}}10^{{{power}}}"


def factor(value: float, digits: int = 3) -> str:
    """A number that follows an operator or carries a power: in brackets if it needs them."""
    text = num(value, digits)
    return f"({text})" if value < 0 or "^" in text else text


def plus(value: float, digits: int = 3) -> str:
    return f"{'-' if value < 0 else '+'} {num(abs(value), digits)}"


def bold(value: float, digits: int = 3) -> str:
    return rf"\mathbf{{{num(value, digits)}}}"


def vector(values: Iterable[float], digits: int = 3) -> str:
    """Braces keep a minus sign from being spaced as a subtraction. Commas part the entries, not thousands."""
    entries = (num(value, digits).replace("{,}", "") for value in values)
    return "(" + r",\, ".join(f"{{{entry}}}" for entry in entries) + ")"


def text(words: object) -> str:
    """Any text, kept as text."""
    plain = re.sub(r"[\s\x00-\x1f]+", " ", str(words))
    escaped = re.sub(r"[\\^~{}$&#%_]", lambda match: _ESCAPES.get(match[0], "\\" + match[0]), plain)
    return rf"\text{{{escaped}}}"
