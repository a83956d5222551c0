"""The functions on offer. Links depend on them, so they never change."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Landscape:
    title: str
    formula: str
    start: tuple[float, float] = (3.0, 2.0)
    window: tuple[float, float, float, float] = (-4, 4, -4, 4)


LANDSCAPES = {
    "bowl": Landscape("Bowl", "x² + y²", (-3.2, 2.2), (-4, 4, -3, 3)),
    "ravine": Landscape("Ravine", "0.2x² + 8y²", (-3.6, 1.2), (-4, 2, -2, 2)),
    "saddle": Landscape("Saddle", "x² − y² + y⁴/8", (-2.6, 0.001), (-3, 3, -3, 3)),
    "rosenbrock": Landscape("Rosenbrock", "(1 − x)² + 100(y − x²)²", (-1.2, 1.0), (-2, 2, -1, 2.5)),
    "himmelblau": Landscape("Himmelblau", "(x² + y − 11)² + (x + y² − 7)²", (0.0, -1.0), (-5, 5, -5, 5)),
    "many-minima": Landscape(
        "Many minima", "(x² + y²)/4 + 2 − cos(3x) − cos(3y)", (-3.6, 2.6), (-5, 5, -4, 4)
    ),
    "convex": Landscape("1-D convex", "x²/2 + exp(x)/10", (-3.5, 0.0)),
    "non-convex": Landscape("1-D bumpy", "x²/4 + sin(3x)/2 + 1", (-3.9, 0.0), (-4.5, 4.5, -4, 4)),
}
