"""Numbers as people write them: no "0.30000000000000004", no "2x + -0.25"."""

import math
from functools import lru_cache

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@lru_cache(256)  # a step's title, caption and formula share their numbers
def parts(value: float, digits: int) -> tuple[str, int | None]:
    """The rounded digits and, for a very large or small number, its power of ten."""
    size = abs(value)
    if size == 0:
        return "0", None
    if not math.isfinite(size):
        return ("undefined" if math.isnan(size) else "∞" if value > 0 else "-∞"), None
    if 1e-4 <= size < 1e12:
        text, power = f"{value:,.{max(0, digits - 1 - math.floor(math.log10(size)))}f}", None
    else:
        text, _, exponent = f"{value:.{digits - 1}e}".partition("e")
        power = int(exponent)
    return (text.rstrip("0").rstrip(".") if "." in text else text), power


def num(value: float, digits: int = 3) -> str:
    """Round to significant digits, but never inside the whole part."""
    text, power = parts(value, digits)
    text = text.replace("-", "−")
    return text if power is None else f"{text}×10{str(power).translate(_RAISED)}"


def plus(value: float, digits: int = 3) -> str:
    """A term of a sum, with its sign: "+ 2" or "− 2"."""
    return f"{'−' if value < 0 else '+'} {num(abs(value), digits)}"


def digits_apart(a: float, b: float, least: int = 3, most: int = 12) -> int:
    """The fewest digits at which two numbers read differently, or `least` if none do."""
    return next((d for d in range(least, most + 1) if parts(a, d) != parts(b, d)), least)


def count(n: int, noun: str, plural: str | None = None) -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def percent(share: float, digits: int = 2) -> str:
    """A share short of the whole never reads as 100%."""
    return f"{num(100 * share, digits_apart(100 * share, 100, digits))}%"


def letter(index: int) -> str:
    """A, B, ... Z, AA, AB, ...: the names of clusters."""
    rest, last = divmod(index, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)


def listed(items: list[str]) -> str:
    """As in a sentence: "A, B and C"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
