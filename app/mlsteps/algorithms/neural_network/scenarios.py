from mlsteps.scene.definition import Scenario

_CIRCLE = {"preset": "circle"}

SCENARIOS = [
    Scenario(
        "circle",
        "Circle",
        "Each first-layer unit draws one soft line. The next layer joins the lines into a ring.",
        _CIRCLE,
        {"hidden": [4, 2], "learning_rate": 0.01},
    ),
    Scenario(
        "xor",
        "XOR",
        "No one line parts XOR, but a hidden layer draws several, and the output combines them.",
        {"preset": "xor"},
        {"hidden": [4], "test_share": 0},
    ),
    Scenario(
        "backpropagation",
        "Backpropagation",
        "Follow one point: its numbers go forward, the blame comes back, and every weight moves a little.",
        {"preset": "xor"},
        {
            "hidden": [2],
            "test_share": 0,
            "pace": "slow",
            "batch_size": 1,
            "optimizer": "descent",
            "learning_rate": 0.3,
        },
    ),
    Scenario(
        "spiral",
        "Spiral",
        "Deeper layers build ever finer shapes out of the shapes before them.",
        {"preset": "spirals", "n": 400},
        {"hidden": [8, 8, 8], "learning_rate": 0.01},
    ),
    Scenario(
        "features",
        "Better inputs",
        "Given x² and y², the circle needs no hidden layer at all. Hidden layers find such inputs for you.",
        _CIRCLE,
        {"hidden": [], "features": ["xx", "yy"], "tolerance": 0.05},
    ),
    Scenario(
        "classes",
        "Four classes",
        "There is one output for each class, and the largest wins.",
        {"preset": "pinwheel"},
        {"hidden": [6, 6], "learning_rate": 0.01},
    ),
    Scenario(
        "regression",
        "A curve",
        "Each hidden unit is one smooth step. Weighted and added up, the steps make any curve.",
        {"preset": "ripple"},
        {"hidden": [5], "features": ["x"], "learning_rate": 0.02, "tolerance": 0.23},
    ),
    Scenario(
        "overfitting",
        "Overfitting",
        "A large network learns a few noisy points by heart. Its training loss falls while its test loss climbs.",
        {"preset": "moons", "n": 120, "noise": 1.0},
        {"hidden": [8, 8, 8], "test_share": 0.5, "max_epochs": 600, "learning_rate": 0.01},
    ),
    Scenario(
        "dead",
        "Dead ReLUs",
        "Long steps push ReLUs below zero for every point. With no slope there, they stop learning.",
        _CIRCLE,
        {"hidden": [6, 6], "activation": "relu", "learning_rate": 0.5, "max_epochs": 40},
    ),
    Scenario(
        "zeros",
        "Zero weights",
        "No signal goes forward and no blame comes back, so only the output's bias ever moves.",
        _CIRCLE,
        {"init": "zeros", "max_epochs": 40},
    ),
]
