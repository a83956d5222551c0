"""The base of every algorithm's view: from a state to what the page shows and says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from mlsteps.core.steps import Ending, S
from mlsteps.scene.marks import Mark
from mlsteps.scene.panels import Panel

if TYPE_CHECKING:
    from mlsteps.scene.questions import Question

D = TypeVar("D")
P = TypeVar("P")

Scene = Mapping[str, Sequence[Mark]]  # by panel
Words = Sequence[str | tuple[str, str]]  # plain text, or (text, the colour of the mark that it names)


def plain(words: Words) -> str:
    return "".join(word if isinstance(word, str) else word[0] for word in words)


@dataclass(frozen=True)
class Probe:
    """Where someone points. `row` is set when that is one of the data's points."""

    panel: str
    x: float
    y: float
    row: int | None = None


@dataclass(frozen=True)
class Explanation:
    words: Words
    marks: Scene = field(default_factory=dict)


@dataclass(frozen=True)
class Remedy:
    """A button beside the ending. It changes these parameters, or takes the data to another algorithm."""

    label: str
    params: Mapping[str, Any] = field(default_factory=dict)
    algorithm: str | None = None
    data: Mapping[str, Any] | None = None  # instead of the run's own
    seed: int | None = None


class View(Generic[D, P, S]):
    """One is made for each run, after the first state.

    `observe` sees every state. The other methods see only those that are sent, so they must give the
    same answer whichever others were. Keep `__init__` and `observe` cheap: they run without scenes too.
    Returning the same mark object again costs nothing, so cache those that do not change.
    """

    def __init__(self, data: D, params: P) -> None:
        self.data = data
        self.params = params

    def observe(self, state: S) -> None:
        """Keep what later pictures need of the history."""

    def panels(self) -> list[Panel]:
        """Asked after the first state and again after the last, when a curve's range is known."""
        raise NotImplementedError

    def marks(self, state: S) -> Scene:
        raise NotImplementedError

    def caption(self, state: S) -> Words:
        """One sentence: what happened and why, with this step's numbers."""
        raise NotImplementedError

    def formula(self, state: S) -> Sequence[str]:
        """One or two pieces of TeX, with the numbers put in."""
        raise NotImplementedError

    def explain(self, state: S, probe: Probe) -> Explanation | None:
        """The answer to "why this point?"."""
        raise NotImplementedError

    def event(self, state: S) -> str | None:
        """The name of a step that is worth jumping to."""
        return None

    def question(self, state: S) -> "Question | None":
        """What could have been asked before this step, which answers it.

        Called for each step in turn, until the stream first leaves one out, so it may remember what it asked.
        """
        return None

    def backdrop(self, last: S) -> Scene:
        """Marks that lie under every step, and are known only when the run is over."""
        return {}

    def remedies(self, last: S, ending: Ending) -> list[Remedy]:
        return []
