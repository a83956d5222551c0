from mlsteps.algorithms.dbscan.algorithm import steps
from mlsteps.algorithms.dbscan.params import Params
from mlsteps.algorithms.dbscan.scenarios import SCENARIOS
from mlsteps.algorithms.dbscan.view import DbscanView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="DBSCAN",
    summary="Clusters spread through dense ground, and leave the strays as noise.",
    topic="Finding structure",
    rank=110,
    unit="Point",
    params=Params,
    steps=steps,
    view=DbscanView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Choose ε and the points needed", ("start",), numbered=False),
        Instruction("Too few near: mark as noise", ("noise",)),
        Instruction("Enough: start a cluster", ("seed",)),
        Instruction("Spread from core points", ("core",)),
        Instruction("Stop at border points", ("border",)),
        Instruction("Repeat until all are visited", ("done",), numbered=False),
    ],
    rules=[
        "A distance of exactly ε counts as within ε, and a point counts itself.",
        "Rows are visited in order. A cluster works through its queue, first in first out, before the next row.",
        "A border point that two clusters reach goes to the earlier one. Core points and noise never depend on order.",
        "A point's k-distance is the least ε that holds k points, itself included. On or under the ε line, it is core.",
        "Past 500 points the shaded ground is drawn from a selection of them. The clusters still use them all.",
        "With Standardize on, ε is in standard deviations.",
    ],
    data={"preset": "smiley"},
    datasets=("smiley", "clusters"),
)
