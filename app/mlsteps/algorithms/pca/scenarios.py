from mlsteps.scene.definition import Scenario

_PENGUINS = {"preset": "penguins-wide"}

SCENARIOS = [
    Scenario(
        "correlated",
        "Correlated features",
        "The two columns rise together, so one slanted axis keeps nearly all that they say. Drag the first guess.",
        {"preset": "tilted"},
    ),
    Scenario(
        "regression",
        "Not the regression line",
        "Regression shortens the upright gaps; PCA shortens those at right angles to its line. They find different lines.",
        {"preset": "tilted", "n": 40, "noise": 0.5},
        {"regression": True},
    ),
    Scenario(
        "round",
        "Nothing to drop",
        "These points vary about as much in every direction, so any one axis loses about half.",
        {"preset": "uniform", "n": 150},
    ),
    Scenario(
        "unscaled",
        "Unscaled columns mislead",
        "Mass is in grams, so its numbers dwarf the rest. The first component is mass and next to nothing else.",
        _PENGUINS,
    ),
    Scenario(
        "penguins",
        "Penguins, standardized",
        "Now all four measurements count. Two components keep 88% of the variance, and set the Gentoos apart.",
        _PENGUINS,
        {"standardize": True},
    ),
    Scenario(
        "iris",
        "Irises",
        "PCA never sees the species, yet its first component nearly sorts the flowers by them.",
        {"preset": "iris-wide"},
    ),
]
