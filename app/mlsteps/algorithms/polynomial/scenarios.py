from mlsteps.scene.definition import Scenario

_FEW = {"preset": "wave", "n": 24}

SCENARIOS = [
    Scenario(
        "overfitting",
        "Overfitting",
        "Training error can only fall as the degree rises. Validation error turns up once the curve chases noise.",
        _FEW,
        {"degree": 12},
        seed=7,
    ),
    Scenario(
        "underfitting",
        "Underfitting",
        "A line cannot follow a wave, so both errors stay high. More points would not help; more terms would.",
        {"preset": "wave", "n": 100},
        {"degree": 1},
    ),
    Scenario(
        "ridge",
        "Ridge",
        "The same points and degrees, but large weights now cost something, so the wild swings go.",
        _FEW,
        {"degree": 12, "l2": 0.01},
        seed=7,
    ),
    Scenario(
        "more-data",
        "More data",
        "With 400 points, degree 12 has no room to swing, and the two errors stay close.",
        {"preset": "wave", "n": 400},
        {"degree": 12},
    ),
    Scenario(
        "exact",
        "Through every point",
        "Eight points and eight weights: the normal equation has an exact answer, and no error to show for it.",
        {"preset": "parabola", "n": 8, "seed": 6},
        {"degree": 7, "test_share": 0},
    ),
]
