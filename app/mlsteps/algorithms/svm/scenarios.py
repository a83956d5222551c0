from mlsteps.scene.definition import Scenario

_OVERLAP = {"preset": "two-blobs", "n": 60, "noise": 0.36}
_MOONS = {"preset": "moons", "n": 100, "noise": 0.45}
_LINEAR = {"kernel": "linear", "tolerance": 0.001}

SCENARIOS = [
    Scenario(
        "widest",
        "Widest street",
        "Of all the lines between the classes, find the one with most room. Only the ringed points hold it: drag one.",
        {"preset": "two-blobs", "n": 40, "seed": 1},
        _LINEAR | {"c": 10},
    ),
    Scenario(
        "soft",
        "Small C",
        "Points may stand in the street cheaply, so it is wide and many of them share in placing it.",
        _OVERLAP,
        _LINEAR | {"c": 0.02},
    ),
    Scenario(
        "strict",
        "Large C",
        "The same points, but trespass is dear. The street narrows, and a few awkward points decide it.",
        _OVERLAP,
        _LINEAR | {"c": 100},
    ),
    Scenario(
        "rbf",
        "RBF",
        "Each support vector raises a bump for its class. Added up, the bumps bend the street round the moons.",
        _MOONS,
        {"kernel": "rbf", "c": 5, "gamma": 0.12, "tolerance": 0.001},
    ),
    Scenario(
        "islands",
        "γ too large",
        "With narrow bumps, nearly every point is a support vector. Away from them, the bias alone decides.",
        _MOONS,
        {"kernel": "rbf", "c": 5, "gamma": 10, "tolerance": 0.001},
    ),
    Scenario(
        "polynomial",
        "Polynomial",
        "Degree 2 acts as if squares and products were features, so the boundary can be an ellipse.",
        {"preset": "rings", "n": 120, "noise": 0.4},
        {"kernel": "polynomial", "degree": 2, "c": 10, "standardize": True, "tolerance": 0.001},
    ),
    Scenario(
        "unscaled",
        "Unscaled",
        "Distances in dollars swamp those in years, so the kernel cannot see age at all. Standardize to cure it.",
        {"preset": "loans"},
        {"kernel": "rbf", "tolerance": 0.001},
    ),
]
