"""What cells have in common: their shape, and the ways of saying "no value".

A shape is a cell with each digit made a 9. A long column has few shapes, so each is studied once.
"""

import numpy as np

from mlsteps.core.arrays import Ints

_NO_TEXT = (
    "",
    "?",
    "na",
    "n/a",
    "n.a.",
    "nan",
    "nat",
    "null",
    "#n/a",
    "#nv",
    "<na>",
    "\\n",
    "(blank)",
    "missing",
)
_NO_NUMBER = (
    "none",
    "nil",
    "nd",
    "n.d.",
    "n/d",
    "n.a",
    "k.a.",
    "unknown",
    "undefined",
    "no data",
    "not available",
)
# A shape must be recognised too, hence the 9.
_ERRORS = ("#div/0!", "#div/9!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#wert!", "#error!")
_MISSING = frozenset(_NO_TEXT + _NO_NUMBER + _ERRORS)

# One character for one, so that places in a cell stay as they are.
_PLAIN = tuple(zip("０１２３４５６７８９．，％＋－−–\xa0\u202f\u2009’", "0123456789.,%+---   '", strict=True))
_NINES = bytes.maketrans(b"012345678", b"9" * 9)


def no_value(cell: str) -> bool:
    """Whether a cell stands for a missing number or date."""
    return cell.lower() in _MISSING or not cell.strip("-–—.*?_#…: ")


def no_text(cell: str) -> bool:
    """Narrower than `no_value`: "none" and "−" can be the names of classes."""
    return cell.lower() in _NO_TEXT


def plain(text: str) -> str:
    for fancy, simple in () if text.isascii() else _PLAIN:
        text = text.replace(fancy, simple)
    return text


def shape_of(text: str) -> str:
    return text.encode().translate(_NINES).decode()


class Cells:
    """A column's cells, grouped by shape."""

    def __init__(self, cells: list[str]) -> None:
        written = "\n".join(cells)
        joined = plain(written)
        self.texts = cells if joined == written else joined.split("\n")
        shapes = shape_of(joined).split("\n")
        place = {shape: index for index, shape in enumerate(dict.fromkeys(shapes))}
        codes = np.fromiter(map(place.__getitem__, shapes), np.int32, len(shapes))
        groups = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
        self.rows: dict[str, Ints] = {
            shape: rows for shape, rows in zip(place, groups, strict=True) if not no_value(shape)
        }

    def of(self, shape: str) -> list[str]:
        texts = self.texts
        return [texts[row] for row in self.rows[shape].tolist()]
