from mlsteps.algorithms.perceptron.algorithm import steps
from mlsteps.algorithms.perceptron.params import Params
from mlsteps.algorithms.perceptron.scenarios import SCENARIOS
from mlsteps.algorithms.perceptron.view import PerceptronView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Perceptron",
    summary="One neuron learns a dividing line from its mistakes.",
    topic="Classifying",
    rank=60,
    params=Params,
    steps=steps,
    view=PerceptronView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Start with any weights", ("start",), numbered=False),
        Instruction("Find a row’s weighted sum", ("sum",)),
        Instruction("Check the output", ("compare",)),
        Instruction("If wrong, adjust weights", ("update",)),
        Instruction("Repeat until no row is wrong", ("epoch", "proof"), numbered=False),
    ],
    rules=[
        "Rows are tried in order. Of two classes, the later in sorted order has target 1 and the other 0.",
        "A mistake adds rate × (target − output) × input to each weight. The bias’s input is always 1.",
        "A sum of exactly 0 fires, unless you choose otherwise. Sums come out as they do by hand.",
        "The last epoch, which has no mistake, is counted.",
        "A run is going in circles only if an epoch ends with exactly the weights of an earlier one.",
        "The arrow shows the direction of the weights, not their size. It points to the side that fires.",
    ],
    unit="Epoch",
    data={"preset": "and"},
    datasets=("gates", "separable", "two-classes"),
    columns=(1, 2),
    classes=2,
)
