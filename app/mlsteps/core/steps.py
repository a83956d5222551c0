"""What an algorithm's `steps()` yields and returns."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

Status = Literal["converged", "finished", "limit", "diverged", "cycling", "error"]


@dataclass(slots=True)
class Step:
    """The base of every `State`.

    States may share arrays that the algorithm goes on to change, since the runner is done with one
    state before it asks for the next. Nothing may change after the last one is yielded.
    """

    phase: str
    iteration: int

    def summary(self) -> dict[str, Any]:
        """The step's few numbers, in the data's own units."""
        raise NotImplementedError

    def metrics(self) -> dict[str, Any]:
        """How well it is going: one number a name."""
        raise NotImplementedError

    def result(self) -> dict[str, Any]:
        """The answer, if the run stops here. The time limit can stop it at any step."""
        raise NotImplementedError

    def per_point(self) -> dict[str, Any]:
        """Each point's results, a column a name, for the downloaded CSV. By default, those in `result`."""
        result = self.result()
        names = {
            "labels": "cluster",
            "roles": "role",
            "outputs": "output",
            "fitted": "fitted",
            "scores": "score",
        }
        return {column: result[name] for name, column in names.items() if name in result}


@dataclass(frozen=True)
class Ending:
    """Why the run stopped, in a student's words, and what to try."""

    status: Status
    message: str


S = TypeVar("S", bound=Step)
Steps = Generator[S, None, Ending]
