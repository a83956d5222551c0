from mlsteps.algorithms.cross_validation.algorithm import steps
from mlsteps.algorithms.cross_validation.params import Params
from mlsteps.algorithms.cross_validation.scenarios import SCENARIOS
from mlsteps.algorithms.cross_validation.view import FoldsView
from mlsteps.algorithms.knn.params import MOST_CLASSES
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Cross-validation",
    summary="Hold out each part in turn to choose k, or a degree.",
    topic="Fitting",
    rank=40,
    params=Params,
    steps=steps,
    view=FoldsView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Deal the points into folds", ("split",), numbered=False),
        Instruction("Hold out a fold, and score it", ("fold",)),
        Instruction("Average over the folds", ("average",)),
        Instruction("Repeat for each value", numbered=False),
        Instruction("Choose the lowest", ("choose",), numbered=False),
    ],
    rules=[
        "Folds are shuffled, and each gets its share of every class.",
        "A value's error is the mean of its folds' errors. Of equal errors, the first wins.",
        "Past 50 folds in all, only the first value is shown fold by fold. Press a dot on the curve to see another.",
    ],
    unit="Value",
    data={"preset": "moons", "noise": 0.8},
    datasets=("moons", "blobs", "rings", "loans", "penguins", "iris", "curves", "line", "houses", "faithful"),
    classes=MOST_CLASSES,
    labels_optional=True,
    cover=("data", 2),
)
