"""The centres' colours, as a grid of swatches."""

from math import ceil

import numpy as np

from mlsteps.core.arrays import Floats, Ints
from mlsteps.core.words import letter, percent
from mlsteps.scene.marks import Cells, Mark


class Palette:
    """It fills a `diagram`, down each column in turn."""

    def __init__(self, k: int) -> None:
        columns = ceil((k / 7) ** 0.5)
        self.rows = max(2, ceil(k / columns))
        column, row = np.divmod(np.arange(k), self.rows)
        self.x, self.x2 = column / columns, (column + 1) / columns
        self.y, self.y2 = 1 - (row + 1) / self.rows, 1 - row / self.rows

    def marks(self, colours: Ints, sizes: Floats | None) -> list[Mark]:
        """Centres that are yet to be picked have empty places."""
        names = [letter(cluster) for cluster in range(len(colours))]
        if sizes is not None and len(sizes) <= 28:
            names = [
                f"{name}  {percent(share)}"
                for name, share in zip(names, (sizes / sizes.sum()).tolist(), strict=True)
            ]
        swatches = self._cells("swatches", slice(len(colours)))
        swatches.rgb, swatches.text, swatches.fill = colours, names, 1.0
        return [self._cells("places", slice(None)), swatches]

    def outline(self, cluster: int) -> Mark:
        outline = self._cells("chosen", slice(cluster, cluster + 1))
        outline.stroke, outline.width = "accent", 3.0
        return outline

    def _cells(self, key: str, some: slice) -> Cells:
        x, y, x2, y2 = self.x[some], self.y[some], self.x2[some], self.y2[some]
        return Cells(
            key, x=x, y=y, x2=x2, y2=y2, fill=0, stroke="rule", gap=3, size=13, bold=True, still=True
        )
