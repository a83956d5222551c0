from mlsteps.scene.definition import Scenario

_LINE, _HOUSES = {"preset": "line"}, {"preset": "houses"}
_RAW = {"standardize": False, "start": [3.5, -1.0], "max_iterations": 60, "tolerance": 0.005}
_FLAT = {"start": [0.0, 0.0], "max_iterations": 60, "tolerance": 0.001}

SCENARIOS = [
    Scenario(
        "good-rate",
        "A good rate",
        "Each point on the map is a line on the left. The steps shorten by themselves as the ground flattens.",
        _LINE,
        _RAW | {"learning_rate": 0.12},
    ),
    Scenario(
        "too-small",
        "Too small",
        "Every step goes the right way, but 60 of them cover only part of the distance.",
        _LINE,
        _RAW | {"learning_rate": 0.003},
    ),
    Scenario(
        "overshooting",
        "Overshooting",
        "Each step jumps across the valley and lands a little lower, so the path zigzags in.",
        _LINE,
        _RAW | {"learning_rate": 0.385},
    ),
    Scenario(
        "diverging",
        "Diverging",
        "Each step lands higher than it began, where the ground is steeper, so the next is longer still.",
        _LINE,
        _RAW | {"learning_rate": 0.47},
    ),
    Scenario(
        "ravine",
        "Unscaled ravine",
        "Sizes in the hundreds make the error far more sensitive to slope than to intercept, which barely moves.",
        _HOUSES,
        _FLAT | {"standardize": False, "learning_rate": 0.00004},
    ),
    Scenario(
        "standardized",
        "The cure",
        "The same houses with size standardized. The ravine becomes a round bowl, and the path goes straight in.",
        _HOUSES,
        _FLAT | {"standardize": True, "learning_rate": 0.1},
    ),
    Scenario(
        "outlier",
        "One outlier",
        "Errors are squared, so one far point pulls harder than many near ones. Drag it and watch the best line.",
        {"preset": "outlier"},
        _RAW | {"learning_rate": 0.12},
    ),
    Scenario(
        "stochastic",
        "One point a step",
        "Stochastic descent asks one point for the way. Each step is cheap and noisy, and the line never quite settles.",
        _LINE,
        _RAW | {"learning_rate": 0.05, "batch_size": 1, "max_iterations": 90},
    ),
]
