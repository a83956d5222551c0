from mlsteps.algorithms.logistic_regression.algorithm import steps
from mlsteps.algorithms.logistic_regression.model import SAMPLE
from mlsteps.algorithms.logistic_regression.params import Params
from mlsteps.algorithms.logistic_regression.scenarios import SCENARIOS
from mlsteps.algorithms.logistic_regression.view import LogisticView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Logistic regression",
    summary="Learn how likely each class is, then choose where to draw the line.",
    topic="Classifying",
    rank=70,
    params=Params,
    steps=steps,
    view=LogisticView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Start with any weights", ("start",), numbered=False),
        Instruction("Find the probabilities", ("measure",)),
        Instruction("Find the gradient", ("gradient",)),
        Instruction("Step downhill", ("update",)),
        Instruction("Repeat until the loss is level", numbered=False),
        Instruction("Decide by the threshold", ("decide",), numbered=False),
    ],
    rules=[
        "Of two classes, the later in sorted order is the positive one, and p is its probability.",
        "σ(s) = 1 / (1 + e⁻ˢ). The colour deepens at 60%, 70%, 80% and 90% for either class.",
        "A probability exactly on the threshold is called positive.",
        "Costs set the threshold to where both answers are expected to cost the same. They do not change the fit.",
        "The loss includes the penalty, which leaves out the bias.",
        "Standardizing rescales the columns, and then their products, into the features z. The gradient, "
        "the update and the penalty are for z. The start, p and the result keep the data’s units.",
        "A run on classes that it can show to be separable is never called converged without a penalty.",
        "In the histogram, a bar’s height is the square root of its count.",
        f"With over {SAMPLE:,} points and a batch size, all steps but the last are judged on a sample.",
    ],
    data={"preset": "loans"},
    datasets=("loans", "two-classes"),
    classes=2,
)
