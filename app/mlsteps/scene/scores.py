"""A two-class model that gives each place a smooth score: its field, and the points that it gets wrong."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlsteps.core.arrays import Bools, Floats, frozen
from mlsteps.scene.fields import Grid, two_class_field
from mlsteps.scene.marks import DATA_GROUP, DATA_X, DATA_Y, Field, Points, Style
from mlsteps.scene.panels import Key

WRONG = Key("Wrong", "muted", shape="circle", style=Style.HOLLOW)

_MOST_EXACT = 100
_TOP = 32_000


class ScoreField:
    """Scores are sent unsquashed, so contours stay smooth however steep the model, and on a coarse grid.

    A plane needs only the corners. On a larger grid, scores travel as 16 bits, up to `reach` in size.
    """

    def __init__(self, key: str, grid: Grid, scores: Floats, reach: float) -> None:
        self._bare = two_class_field(key, grid, np.empty(0))
        scores = np.nan_to_num(scores)
        if scores.size <= _MOST_EXACT:
            self._unit, self._values = 1.0, frozen(scores.clip(-1e30, 1e30).astype(np.float32))
        else:
            self._unit = _TOP / reach
            self._values = frozen(np.rint(scores.clip(-reach, reach) * self._unit).astype(np.int16))

    def shaded(self, bands: Sequence[float], boundary: float = 0.0) -> Field:
        """Each class's colour deepens at each of the `bands`, which rise from 0."""
        levels = [self._unit * band for band in (0, 0, *bands)] if self._values.any() else []
        lines = self.lines(self._bare.key, [boundary], width=2.4)
        return replace(lines, levels=levels, low_levels=[-level for level in levels], ghost=True)

    def lines(self, key: str, at: Sequence[float], **look: Any) -> Field:
        outline = [self._unit * level for level in at]
        bare = replace(self._bare, key=key, values=self._values, levels=(), low_levels=(), ghost=None)
        return replace(bare, outline=outline, **look)


def judged_points(wrong: Bools | None) -> Points:
    """The data, hollow where the model is wrong."""
    style = None if wrong is None else frozen(wrong.astype(np.uint8) * np.uint8(Style.HOLLOW))
    return Points("points", x=DATA_X, y=DATA_Y, group=DATA_GROUP, style=style)
