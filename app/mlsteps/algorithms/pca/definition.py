from mlsteps.algorithms.knn.params import MOST_CLASSES
from mlsteps.algorithms.pca.algorithm import steps
from mlsteps.algorithms.pca.params import MOST_COLUMNS, Params
from mlsteps.algorithms.pca.scenarios import SCENARIOS
from mlsteps.algorithms.pca.view import PcaView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="PCA",
    summary="Turn the axes until a few of them say the most.",
    topic="Finding structure",
    rank=130,
    params=Params,
    steps=steps,
    view=PcaView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Find the mean", ("start",), numbered=False),
        Instruction("Centre the points", ("centre",)),
        Instruction("Guess an axis", ("guess",)),
        Instruction("Multiply until it settles", ("multiply",)),
        Instruction("Read off the components", ("solve",)),
        Instruction("Project", ("project",)),
        Instruction("Reconstruct", ("reconstruct",)),
    ],
    rules=[
        "Variances divide by n. The shares are the same with n − 1.",
        "A component's sign is chosen so that its largest entry is positive.",
        "With more than two columns, two axes are multiplied at once and kept at right angles.",
        "Labels only colour the points. PCA does not use them.",
    ],
    data={"preset": "tilted"},
    datasets=("tilted", "wide", "uniform", "stretched", "moons", "houses", "faithful"),
    columns=(2, MOST_COLUMNS),
    classes=MOST_CLASSES,
    labels_optional=True,
)
