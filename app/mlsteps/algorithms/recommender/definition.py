from mlsteps.algorithms.recommender.algorithm import steps
from mlsteps.algorithms.recommender.params import FACTORIZATION, NEIGHBOURS, Params
from mlsteps.algorithms.recommender.presets import PRESETS
from mlsteps.algorithms.recommender.ratings import MOST_RATINGS
from mlsteps.algorithms.recommender.scenarios import SCENARIOS
from mlsteps.algorithms.recommender.source import RatingSource
from mlsteps.algorithms.recommender.view import view
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Recommender",
    summary="Fill the gaps in a table of ratings, from similar users or from learnt tastes.",
    topic="Fitting",
    rank=150,
    params=Params,
    steps=steps,
    view=view,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Start with random tastes", ("start",), numbered=False, **FACTORIZATION),
        Instruction("Fit each user to the items", ("users",), **FACTORIZATION),
        Instruction("Fit each item to the users", ("items",), **FACTORIZATION),
        Instruction("Repeat until the cost settles", numbered=False, **FACTORIZATION),
        Instruction("Take a gap", ("start",), numbered=False, **NEIGHBOURS),
        Instruction("Measure each similarity", ("compare",), **NEIGHBOURS),
        Instruction("Keep the k nearest raters", ("nearest",), **NEIGHBOURS),
        Instruction("Take their weighted mean", ("predict",), **NEIGHBOURS),
        Instruction("Repeat for every gap", ("fill",), numbered=False, **NEIGHBOURS),
    ],
    rules=[
        "Errors are root mean squares. Guesses are not clipped to the scale, so 5.3 stars can appear.",
        "Every user keeps at least one rating to learn from. Means are of those that are not held out.",
        "The formula works out the outlined cell: the mean μ, two offsets b, and taste p times traits q.",
        "Factorization is by alternating least squares. In its cost, e is each miss and w each offset and factor, "
        "for ratings scaled to standard deviation 1.",
        "A neighbour has rated the item and has a similarity above 0. Equal similarities go to the earlier row.",
        "With no neighbours, the guess is the item’s mean.",
    ],
    unit="Round",
    data={"preset": "tastes"},
    datasets=tuple(PRESETS),
    source=RatingSource,
    input="ratings",
    most_points=MOST_RATINGS,
    cover=("tastes", "end"),
)
