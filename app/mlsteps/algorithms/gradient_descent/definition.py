from mlsteps.algorithms.gradient_descent.algorithm import steps
from mlsteps.algorithms.gradient_descent.params import Params
from mlsteps.algorithms.gradient_descent.scenarios import SCENARIOS
from mlsteps.algorithms.gradient_descent.view import DescentView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Gradient descent",
    summary="Fit a line by walking downhill on its error.",
    topic="Fitting",
    rank=10,
    params=Params,
    steps=steps,
    view=DescentView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Start with any line", ("start",), numbered=False),
        Instruction("Measure the error", ("measure",)),
        Instruction("Find the gradient", ("gradient",)),
        Instruction("Step downhill", ("update",)),
        Instruction("Repeat until the ground is flat", numbered=False),
    ],
    rules=[
        "The best line comes from the normal equation, which needs no steps.",
        "Standardizing rescales x alone. The error, the start and the result keep the data's units.",
        "Batches are dealt from a new shuffle for each pass through the points.",
    ],
    data={"preset": "line"},
    datasets=("regression",),
    cover=("surface", "end"),
)
