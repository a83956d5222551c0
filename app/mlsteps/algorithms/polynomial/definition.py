from mlsteps.algorithms.polynomial.algorithm import steps
from mlsteps.algorithms.polynomial.params import Params
from mlsteps.algorithms.polynomial.scenarios import SCENARIOS
from mlsteps.algorithms.polynomial.view import PolynomialView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Overfitting",
    summary="Fit polynomials of rising degree, and see when closer stops being better.",
    topic="Fitting",
    rank=30,
    params=Params,
    steps=steps,
    view=PolynomialView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Split the points", ("split",), numbered=False),
        Instruction("Solve the normal equation", ("fit",)),
        Instruction("Measure on unseen points", ("validate",)),
        Instruction("Repeat, one degree higher", numbered=False),
        Instruction("Choose, and test once", ("choose",), numbered=False),
    ],
    rules=[
        "X has a row for each training point, and a column for each power of x.",
        "The weights are for x scaled to run from −1 to 1. Ridge penalises them all but the constant.",
        "Of degrees with equal validation error, the lowest is chosen.",
    ],
    unit="Degree",
    data={"preset": "wave"},
    datasets=("curves", "regression"),
)
