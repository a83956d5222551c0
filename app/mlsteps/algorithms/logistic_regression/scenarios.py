from mlsteps.scene.definition import Scenario

_LOANS = {"preset": "loans"}
_GUESS = {"weights": [-0.06, 0.00002], "bias": 1.0, "tolerance": 0.002}
_MOONS = {"preset": "moons", "n": 60, "noise": 0.6, "seed": 1}
_SUPPLE = {
    "degree": 6,
    "optimizer": "adam",
    "learning_rate": 0.3,
    "max_iterations": 5000,
    "tolerance": 0.0001,
}

SCENARIOS = [
    Scenario(
        "poor-guess",
        "A poor guess",
        "The first guess favours the young. As the loss falls, the boundary swings round and the colours firm up.",
        _LOANS,
        _GUESS | {"learning_rate": 1.0},
    ),
    Scenario(
        "threshold",
        "Threshold",
        "Drag the threshold. The probabilities stay as they are, while one kind of mistake is traded for the other.",
        _LOANS | {"noise": 0.4},
        _GUESS | {"threshold": 0.25},
    ),
    Scenario(
        "costs",
        "Costs",
        "A bad loan costs five times as much as a good one turned down, so lend only from a chance of 5 in 6.",
        _LOANS | {"noise": 0.4},
        _GUESS | {"costs": [[0, 5], [1, 0]]},
    ),
    Scenario(
        "online",
        "Online",
        "Learn from one point at a time. A surprise jolts the boundary; an expected point hardly moves it.",
        _LOANS,
        _GUESS | {"batch_size": 1, "learning_rate": 0.3, "max_iterations": 120, "detail": "iteration"},
    ),
    Scenario(
        "rings",
        "Curved",
        "No line separates a ring from its middle. With squares and products as features, the boundary can close.",
        {"preset": "rings", "n": 200, "noise": 0.7},
        {"degree": 2, "learning_rate": 1.0, "tolerance": 0.003},
    ),
    Scenario(
        "overfitting",
        "Overfitting",
        "With 27 weights for 60 points and no penalty, the boundary contorts itself to catch the strays.",
        _MOONS,
        _SUPPLE,
    ),
    Scenario(
        "penalty",
        "Penalty",
        "The same points and features, but large weights now cost something. The boundary is calmer and less sure.",
        _MOONS,
        _SUPPLE | {"l2": 0.3},
    ),
    Scenario(
        "separable",
        "Separable",
        "Once every point is right, larger weights always lower the loss, so the fade narrows for ever.",
        {"preset": "two-blobs", "n": 40},
        {"max_iterations": 1000},
    ),
]
