from mlsteps.algorithms.svm.algorithm import steps
from mlsteps.algorithms.svm.params import Params
from mlsteps.algorithms.svm.scenarios import SCENARIOS
from mlsteps.algorithms.svm.view import SvmView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Support vector machine",
    summary="Find the boundary with the widest margin, two points at a time.",
    topic="Classifying",
    rank=80,
    unit="Move",
    params=Params,
    steps=steps,
    view=SvmView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Start with every α at 0", ("start",), numbered=False),
        Instruction("Choose a pair that disagrees", ("choose",)),
        Instruction("Move their two multipliers", ("move",)),
        Instruction("If zigzagging, take a shortcut", ("shortcut",), numbered=False),
        Instruction("Repeat until all pairs agree", ("done",), numbered=False),
    ],
    rules=[
        "Of two classes, the later in sorted order has y = +1 and the other y = −1. A score of 0 counts as +1.",
        "Multipliers move in pairs because Σ αy must stay 0. A support vector is a point whose α is above 0.",
        "The pair is chosen by Fan, Chen and Lin’s second-order rule. Ties go to the earlier row.",
        "A shortcut is not part of plain SMO. It is a Newton step for the multipliers that are between 0 and C.",
        "The bias is the average of those that would put each such point on its margin.",
        "The margin’s width is from one dashed line to the other, in standardized units if those are in use.",
        "A curved boundary is traced on a grid, which can miss a very small island. Scores are always exact.",
        "Left empty, γ is 1 over the points’ mean squared distance from their centre (RBF) or from 0 (polynomial).",
    ],
    data={"preset": "moons", "noise": 0.5},
    datasets=("two-classes",),
    classes=2,
    most_points=5000,
)
