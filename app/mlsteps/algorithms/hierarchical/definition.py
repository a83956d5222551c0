from mlsteps.algorithms.hierarchical.algorithm import steps
from mlsteps.algorithms.hierarchical.params import MOST_POINTS, Params
from mlsteps.algorithms.hierarchical.scenarios import SCENARIOS
from mlsteps.algorithms.hierarchical.view import HierarchyView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Hierarchical clustering",
    summary="Merge the closest clusters into a tree, then cut it.",
    topic="Finding structure",
    rank=120,
    params=Params,
    steps=steps,
    view=HierarchyView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Each point is a cluster", ("start",), numbered=False),
        Instruction("Find the closest pair", ("find",)),
        Instruction("Merge them", ("merge",)),
        Instruction("Repeat until one is left", numbered=False),
        Instruction("Cut the tree", ("cut",), numbered=False),
    ],
    rules=[
        "Heights are as SciPy's. Ward's is the square root of twice the rise in the summed squares.",
        "A cut by number gives exactly that many clusters, even where heights tie.",
        "For average linkage, at most 49 of the pairs are drawn. All of them count.",
    ],
    unit="Merge",
    data={"preset": "blobs", "n": 90},
    datasets=("clusters", "chain"),
    most_points=MOST_POINTS,
    cover=("tree", "end"),
)
