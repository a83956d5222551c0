from mlsteps.algorithms.knn.algorithm import FEW_QUERIES, steps
from mlsteps.algorithms.knn.params import MOST_CLASSES, MOST_NEIGHBOURS, Params
from mlsteps.algorithms.knn.scenarios import SCENARIOS
from mlsteps.algorithms.knn.view import NeighboursView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="k-nearest neighbours",
    summary="The points nearest to a query vote on its class.",
    topic="Classifying",
    rank=50,
    unit="Query",
    classes=MOST_CLASSES,
    params=Params,
    steps=steps,
    view=NeighboursView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Keep the labelled points", ("start",), numbered=False),
        Instruction("Measure the distances", ("measure",)),
        Instruction("Take the next nearest", ("neighbour",)),
        Instruction("Count the votes", ("vote",)),
        Instruction("Give the verdict", ("verdict",)),
        Instruction("Repeat for each query", ("batch",), numbered=False),
        Instruction("Ask everywhere", ("boundary",), numbered=False),
    ],
    rules=[
        "Of two points that are equally far away, the earlier row is the nearer.",
        "A tied vote goes to the tied class with the nearest member.",
        "When votes weigh 1 / distance and some neighbours are at distance 0, only they vote, once each.",
        "A query that lies on a point has that point among its neighbours.",
        "Standardizing uses the mean and standard deviation of the points, not of the queries.",
        "The shade is the winner's share of the vote, less the runner-up's.",
        "The boundary is traced on a grid, which can miss a very small island. Verdicts are always exact.",
        f"Of more than {FEW_QUERIES} queries, most are classified in batches. "
        f"Queries times k can be at most {MOST_NEIGHBOURS:,}.",
    ],
    data={"preset": "blobs", "noise": 0.3},
    datasets=("classes",),
)
