"""Why a run of the perceptron stopped."""

from mlsteps.algorithms.perceptron.params import Params
from mlsteps.core.steps import Ending
from mlsteps.core.words import count


def all_right(params: Params) -> Ending:
    if not params.learning:
        return Ending("finished", "These weights get every row right, with no learning needed.")
    return Ending("converged", "A whole epoch passed without a mistake: the line separates the classes.")


def short_of_it(
    params: Params, epochs: int, errors: int, repeats: int | None, separable: bool | None
) -> Ending:
    """Every ending but an epoch without a mistake."""
    wrong = f"{count(errors, 'row')} wrong"
    hopeless = " No line can separate these classes." if separable is False else ""
    if not params.learning:
        advice = hopeless or " Change them, or let the neuron learn."
        return Ending("finished", f"These weights get {wrong}.{advice}")
    if repeats is not None:
        return Ending(
            "cycling", f"The same weights, and so the same mistakes, come round for ever.{hopeless}"
        )
    spent = f"Stopped after {count(epochs, 'epoch')}"
    if not errors:
        return Ending("limit", f"{spent}. Every row is now right, and one more epoch would confirm it.")
    hope = " A line can separate these classes, so enough epochs will find one." if separable else ""
    return Ending("limit", f"{spent}, with {wrong}.{hopeless}{hope}")
