"""Predict, then reveal: what a figure can ask about a step that is still to come.

A question travels with the step that answers it. `static/js/quiz/` stops before that step and asks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mlsteps.scene.encoder import Encoder
from mlsteps.scene.panels import Panel
from mlsteps.scene.view import Explanation, Scene, Words

Window = tuple[float, float, float, float]  # x from, x to, y from, y to


@dataclass(frozen=True)
class Option:
    words: Words
    note: str = ""  # for someone who chooses it wrongly: the slip that leads here


@dataclass(kw_only=True)
class Question:
    """While it is open, the page shows only the marks in `keep` and `marks`, and covers a panel with none.

    Marks are named "panel/key", and a final * stands for any ending.
    """

    prompt: Words
    why: Explanation
    lead: int = 1  # it is asked on the picture of this many steps earlier
    keep: Sequence[str] = ()
    marks: Scene = field(default_factory=dict)
    secret: Sequence[str] = ()  # marks that would give it away on earlier steps too
    window: Window | None = None  # where to zoom the main panel to

    def record(self) -> dict[str, Any]:
        drawn = {"marks": Encoder().patch(self.marks), "shown": Encoder().patch(self.why.marks)}
        return vars(self) | drawn | {"why": self.why.words}


@dataclass(kw_only=True)
class Choice(Question):
    options: Sequence[Option]
    answer: int


@dataclass(frozen=True)
class Target:
    """A position on the main panel, and the ellipse around it that counts as right."""

    x: float
    y: float
    rx: float
    ry: float


@dataclass(kw_only=True)
class Position(Question):
    target: Target


def shuffled(right: Option, wrong: Sequence[Option], turn: int) -> tuple[list[Option], int]:
    """The options that read differently, and the right one's place, which moves with `turn`."""
    options: list[Option] = []
    for option in wrong:
        if all(option.words != other.words for other in (right, *options)):
            options.append(option)
    place = turn % (len(options) + 1)
    return [*options[:place], right, *options[place:]], place


def close_up(panel: Panel, x: float, y: float, rx: float, ry: float) -> Window | None:
    """Around a ball that is too small on the whole panel for its points to be counted."""
    size = max(rx / panel.x.span, ry / panel.y.span)
    if size > 0.09 or not (rx > 1e-9 * abs(x) and ry > 1e-9 * abs(y)):
        return None
    across, up = (2.5 * size * axis.span for axis in (panel.x, panel.y))
    if panel.aspect:
        across, up = 2.5 * rx, 2.5 * ry
    return x - across, x + across, y - up, y + up
