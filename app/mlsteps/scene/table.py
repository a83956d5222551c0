"""A table that fills a `diagram()` panel: a truth table, a matrix of distances, counts or ratings."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.core.arrays import frozen
from mlsteps.core.words import num
from mlsteps.scene.marks import Cells, Mark, Segments


@lru_cache(1024)
def brief(value: float, digits: int = 3) -> str:
    """A number that has to fit a cell: millions as "32M", and thousands of millions as "32bn"."""
    for unit, name in ((1e9, "bn"), (1e6, "M")):
        if unit <= abs(value) < 1e12:
            return num(value / unit) + name
    return num(value, digits)


def window(rows: int, around: int, size: int) -> range:
    """At most `size` of the rows, with `around` as near their middle as it can be."""
    first = max(0, min(around - size // 2, rows - size))
    return range(first, min(rows, first + size))


class Table:
    """A row of headings over `rows` rows, which count from 0 at the top.

    Make it once for a run, since its layout never changes. `widths` are relative, one a column.
    With `stub`, a column of that width on the left holds the rows' `names`.
    """

    def __init__(
        self,
        key: str,
        headings: Sequence[str],
        rows: int,
        *,
        widths: Sequence[float] | None = None,
        stub: float = 0.0,
        corner: str = "",
        size: float = 14.0,
    ) -> None:
        self.key, self.headings, self.corner, self.size = key, headings, corner, size
        self.rows, self.columns = rows, len(headings)
        edges = np.cumsum([stub, *(widths or [1.0] * self.columns)])
        self.xs = edges / edges[-1]
        self.ys = np.linspace(1, 0, rows + 2)[1:]
        self._body = self._boxes(self.xs, self.ys)
        self._stub = self._boxes([0, self.xs[0]], self.ys)

    @staticmethod
    def _boxes(xs: Any, ys: Any) -> dict[str, Any]:
        x, y = np.meshgrid(xs[:-1], ys[:-1])
        x2, y2 = np.meshgrid(xs[1:], ys[1:])
        sides = {"x": x, "y": y, "x2": x2, "y2": y2}
        return {name: frozen(side.astype(np.float32).ravel()) for name, side in sides.items()}

    def _labels(self, key: str, text: Sequence[str], boxes: dict[str, Any]) -> Cells:
        return Cells(f"{self.key}-{key}", fill=0, text=list(text), ink="muted", size=self.size - 1, **boxes)

    @cached_property
    def frame(self) -> list[Mark]:
        """The headings, and the rule under them."""
        top = float(self.ys[0])
        return [
            self._labels("headings", [self.corner, *self.headings], self._boxes([0, *self.xs], [1, top])),
            Segments(f"{self.key}-rule", "faint", x=0, y=top, x2=1, y2=top),
        ]

    def names(self, names: Sequence[str]) -> Cells:
        return self._labels("names", names, self._stub)

    def body(
        self,
        text: Sequence[Sequence[str]] | None,
        *,
        fill: ArrayLike = 0.0,
        group: ArrayLike | None = None,
        colour: str = "surface",
    ) -> Cells:
        """Each cell is tinted at opacity `fill`, in its `group`'s colour or, if that is negative, `colour`.

        `fill` and `group` have one value for all, one a column, or one a cell.
        """
        return Cells(
            f"{self.key}-body",
            colour,
            text=None if text is None else [cell for row in text for cell in row],
            fill=self._each(fill, np.float32),
            group=None if group is None else self._each(group, np.int16),
            gap=3,
            size=self.size,
            **self._body,
        )

    def _each(self, values: ArrayLike, dtype: Any) -> Any:
        cells = np.empty((self.rows, self.columns), dtype)
        cells[:] = values
        return frozen(cells.ravel())

    def outline(
        self, key: str, row: int | None = None, column: int | None = None, colour: str = "accent"
    ) -> Cells:
        """A box around one row, one column or, given both, one cell."""
        y, y2 = (1.0, 0.0) if row is None else self.ys[row : row + 2].tolist()
        x, x2 = (0.0, 1.0) if column is None else self.xs[column : column + 2].tolist()
        name = f"{self.key}-{key}"
        return Cells(name, colour, x=x, y=y, x2=x2, y2=y2, fill=0.06, stroke=colour, width=1.5, radius=6)

    def cell_at(self, x: float, y: float) -> tuple[int | None, int | None]:
        """The row and the column at a position. Either is None outside the body."""
        row, column = int(np.sum(self.ys >= y)) - 1, int(np.sum(self.xs <= x)) - 1
        return row if 0 <= row < self.rows else None, column if 0 <= column < self.columns else None
