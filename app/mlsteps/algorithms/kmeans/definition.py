from mlsteps.algorithms.kmeans.algorithm import steps
from mlsteps.algorithms.kmeans.params import Params
from mlsteps.algorithms.kmeans.scenarios import SCENARIOS
from mlsteps.algorithms.kmeans.view import KMeansView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="k-means",
    summary="Centres and points take turns until the clusters settle.",
    topic="Finding structure",
    rank=100,
    params=Params,
    steps=steps,
    view=KMeansView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Place k centres", ("place", "start", "pick"), numbered=False),
        Instruction("Assign the points", ("assign",)),
        Instruction("Refill any empty cluster", ("reseed",)),
        Instruction("Move the centres", ("update",)),
        Instruction("Repeat until no point changes", numbered=False),
        Instruction("Keep the best try", ("best",), numbered=False),
    ],
    rules=[
        "Inertia is the sum of squared distances from each point to its centre.",
        "A try stops when no point changes cluster.",
        "A point that is equally far from two centres joins the earlier one.",
        "An empty cluster's centre moves to the point that is farthest from its own centre.",
    ],
    data={"preset": "blobs"},
    datasets=("clusters",),
)
