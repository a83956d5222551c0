"""Which iterations of a long run get a step of their own."""

from dataclasses import dataclass
from typing import Any, Literal

from mlsteps.core.params import setting

Detail = Literal["auto", "part", "iteration"]

_IN_PARTS = 3
_MOST_WORK = 4_000_000  # numbers read in one step, so that a run can always be stopped soon
_LEAST_WORK = 10_000  # what even the smallest iteration costs


def detail_setting(iteration: str = "Iteration") -> Any:
    description = (
        "What gets a step of its own. Auto starts in detail and then speeds up. The result is the same."
    )
    return setting("auto", "Show each", description, names={"iteration": iteration})


@dataclass
class Pace:
    detail: Detail
    work: int  # how many numbers an iteration reads
    shown: int = 0

    def in_parts(self, iteration: int) -> bool:
        return self.detail == "part" or (self.detail == "auto" and iteration <= _IN_PARTS)

    def due(self, iteration: int) -> bool:
        """Is this one shown? Ask once an iteration."""
        stride = min(iteration // 16, _MOST_WORK // max(self.work, _LEAST_WORK))
        if self.detail == "auto" and iteration < self.shown + stride:
            return False
        self.shown = iteration
        return True
