"""What the perceptron asks: will the weights change, and to what?"""

from typing import TYPE_CHECKING

from mlsteps.algorithms.perceptron.algorithm import State
from mlsteps.algorithms.perceptron.neuron import Weights
from mlsteps.algorithms.perceptron.telling import num, point
from mlsteps.scene.marks import DATA_GROUP, DATA_X, DATA_Y, Points, hue
from mlsteps.scene.questions import Choice, Option, Question, shuffled
from mlsteps.scene.view import Explanation, Words

if TYPE_CHECKING:
    from mlsteps.algorithms.perceptron.view import PerceptronView

_MOST_CHANGES, _MOST_STAYS = 4, 2
_WIRING = ("headings", "names", "axon", "rule", "wires", "joins", "weights")  # the same for any row


class Quiz:
    def __init__(self, view: "PerceptronView") -> None:
        self.view = view
        self.changes = self.stays = 0
        self.stayed = False  # was that the last answer?
        self.lead = 0  # steps that the row in hand has had

    def question(self, state: State) -> Question | None:
        """Asked before the row's first step, and answered by its last."""
        view, row = self.view, state.row
        self.lead = self.lead + 1 if row == view.before.row else 1
        if row is None or state.phase == "sum":
            return None
        if not view.params.learning:
            return self._output(state, row) if self.stays < _MOST_CHANGES else None
        if state.phase == "update" and self.changes < _MOST_CHANGES:
            return self._update(state, row, view.before.weights)
        if not state.error and self.stays < _MOST_STAYS and not self.stayed:
            return self._update(state, row, state.weights)
        return None

    def _update(self, state: State, row: int, old: Weights) -> Question | None:
        """A row that is right is offered the same slips as one that is wrong, so the options tell nothing."""
        telling, neuron, rate = self.view.telling, state.neuron, self.view.params.learning_rate
        target = int(neuron.targets[row])
        way, turn = 1 if target else -1, self.changes + self.stays

        def moved(by: float, bias: float, note: str = "") -> Option:
            new = old[0] + by * neuron.x1[row], old[1] + by * neuron.x2[row], old[2] + bias
            # As the neuron has it, 0.3 − 3 × 0.1 is 0.
            w1, w2, b = (0.0 if abs(w) < 1e-12 * abs(was) else w for w, was in zip(new, old, strict=True))
            return Option([telling.weights((w1, w2, b))], note)

        slips = [
            (
                -way * rate,
                -way * rate,
                "That has the sign the wrong way round: the error is target − output.",
            ),
            # Not always with the right weights, or the two options that agree would point to the answer.
            (way * rate, 0.0, "The bias learns too: its input is 1.")
            if turn % 2
            else (-way * rate, 0.0, "That has the sign the wrong way round, and the bias learns too."),
            (float(way), float(way), "That leaves out the learning rate."),
        ]
        rule = Option([telling.weights(state.weights)]) if state.error else moved(way * rate, way * rate)
        same = [telling.weights(old)]
        if rule.words == same:  # too small a change to read
            return None
        wrong = [option for slip in slips if (option := moved(*slip)).words not in (same, rule.words)]
        options, place = shuffled(rule, wrong[:2], turn + row + 1)
        if state.error:
            verb, link = ("add", "to") if way > 0 else ("subtract", "from")
            after = f" So {verb} {num(rate)} × each input {link} its weight, and {num(rate)} {link} the bias."
            self.changes += 1
        else:
            options = [Option(option.words, "Weights change only after a mistake.") for option in options]
            after = " Nothing changes."
            self.stays += 1
        self.stayed = not state.error
        ask: Words = [
            " and target ",
            (str(target), hue(target)),
            f". The rate is {num(rate)}. Will the weights change, and to what?",
        ]
        options = [Option(["No change"], "A mistake always moves them." if state.error else ""), *options]
        return self._choice(row, old, ask, options, place + 1 if state.error else 0, after)

    def _output(self, state: State, row: int) -> Question | None:
        """With learning off, only the output is left to predict."""
        if self.view.telling.undecided(state.total):
            return None
        self.stays += 1
        options = [Option([(name, hue(bit))]) for bit, name in enumerate(("0: it rests", "1: it fires"))]
        answer = int(state.neuron.targets[row]) - state.error
        return self._choice(row, state.weights, [". What is the output?"], options, answer, "")

    def _choice(
        self, row: int, weights: Weights, ask: Words, options: list[Option], answer: int, after: str
    ) -> Question:
        """The line, the hollow points and the table would each tell whether the row is wrong."""
        view, telling = self.view, self.view.telling
        neuron, inputs = telling.neuron, telling.inputs(row)
        x, y = float(view.data.x[row]), float(view.data.y[row])
        idle = view.neuron.marks((*weights[: neuron.width], weights[2]))
        return Choice(
            prompt=[
                f"Now {telling.weights(weights)}. ",
                (f"Row {row + 1:,}", "accent"),
                f" has {'inputs' if len(inputs) > 1 else 'input'} {point(inputs)}",
                *ask,
                " A sum of 0 counts as a mistake." * (view.params.at_zero == "mistake"),
            ],
            options=options,
            answer=answer,
            why=Explanation([*telling.why(weights, neuron.x1[row], neuron.x2[row], row), after]),
            lead=self.lead,
            keep=("data/axis", "mistakes/mistakes", *(f"neuron/{key}" for key in _WIRING)),
            marks={
                "data": [
                    Points("points", opacity=0.35, x=DATA_X, y=DATA_Y, group=DATA_GROUP),
                    Points("asked", x=x, y=y, group=int(neuron.targets[row]), size=10, text=["?"]),
                    view.ring("now", "accent", row),
                ],
                "neuron": [mark for mark in idle if mark.key not in _WIRING and mark.opacity != 0],
            },
            secret=("mistakes/mistakes-whole",),
        )
