from typing import Any

from mlsteps.scene.definition import Scenario


def _race(function: str, methods: str, rate: float, iterations: int, **more: Any) -> dict[str, Any]:
    given = {
        "function": function,
        "methods": methods.split(),
        "learning_rate": rate,
        "max_iterations": iterations,
    }
    return given | {"tolerance": 0.01} | more


SCENARIOS = [
    Scenario(
        "ravine",
        "A ravine",
        "Descent zigzags between the steep walls, then creeps along the floor. Momentum gathers speed and arrives first.",
        params=_race("ravine", "descent momentum adam", 0.11, 150, momentum=0.7, follow="momentum"),
    ),
    Scenario(
        "bowl",
        "A bowl",
        "Newton needs one step on a bowl. Momentum overshoots and swings back, so here plain descent beats it.",
        params=_race("bowl", "descent momentum newton", 0.1, 150, follow="momentum"),
    ),
    Scenario(
        "saddle",
        "A saddle",
        "The slope off the saddle is tiny. Adam scales it up and leaves first; Newton seeks any level place, and stays.",
        params=_race("saddle", "descent momentum adam newton", 0.05, 200),
    ),
    Scenario(
        "rosenbrock",
        "Rosenbrock",
        "The valley is easy to find and hard to follow. Steep walls force a tiny rate, and only Newton reaches (1, 1).",
        params=_race("rosenbrock", "descent momentum nesterov newton", 0.0008, 300, follow="nesterov"),
    ),
    Scenario(
        "himmelblau",
        "Four minima",
        "All are equally low. The same start leads to different ones, and Newton climbs the hill between them.",
        params=_race(
            "himmelblau", "descent nesterov rmsprop newton", 0.01, 400, momentum=0.7, follow="rmsprop"
        ),
    ),
    Scenario(
        "many-minima",
        "Many minima",
        "Descent stops in the nearest dip. Annealing accepts some uphill steps while it is hot, and finds the deepest.",
        params=_race("many-minima", "descent annealing", 0.05, 300),
    ),
    Scenario(
        "convex",
        "Convex",
        "A convex curve has one minimum, so every method ends in the same place, from any start.",
        params=_race("convex", "descent adagrad newton", 0.6, 200, follow="adagrad"),
    ),
    Scenario(
        "non-convex",
        "Not convex",
        "Descent is caught in the first dip. Momentum rolls through it to a lower one.",
        params=_race("non-convex", "descent momentum", 0.03, 200),
    ),
    Scenario(
        "formula",
        "Your formula",
        "Type any function of x and y in the settings, and drag the start.",
        params=_race("bowl", "descent momentum adam", 0.05, 200, formula="x^2 + 3sin(2y)", start=[-3.0, 1.0]),
    ),
]
