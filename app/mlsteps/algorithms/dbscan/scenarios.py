from mlsteps.scene.definition import Scenario

_SMILEY = {"preset": "smiley"}
_LEFT = [[1.6, 3.1], [1.0, 3.6], [0.9, 2.7], [1.7, 2.3], [1.8, 3.9], [2.5, 3.0]]
_RIGHT = [[5.6, 2.9], [6.2, 2.4], [6.3, 3.3], [5.5, 3.7], [5.4, 2.1], [4.7, 3.0]]

SCENARIOS = [
    Scenario(
        "smiley",
        "The smiley",
        "Clusters spread wherever points are dense, so they can take any shape. Nobody says how many to find.",
        _SMILEY,
    ),
    Scenario(
        "too-small",
        "ε too small",
        "The line cuts the chart well below its knee. The face crumbles into scraps, and much of it is noise.",
        _SMILEY,
        {"eps": 0.25},
    ),
    Scenario(
        "too-large",
        "ε too large",
        "The circles reach across the gaps, so the whole face becomes one cluster, stray points and all.",
        _SMILEY,
        {"eps": 2.0},
    ),
    Scenario(
        "bridge",
        "One bridge point",
        "A single core point in the gap joins two clusters into one. Drag it away, and they part.",
        {"preset": "bridge"},
        {"eps": 0.8},
    ),
    Scenario(
        "two-densities",
        "Two densities",
        "This ε keeps the tight pair apart but loses the loose cloud. One that holds the cloud merges the pair.",
        {"preset": "two-densities"},
        {"eps": 0.25, "min_points": 5},
    ),
    Scenario(
        "order",
        "Order decides",
        "Both clusters reach the middle point, which is not core. It goes to whichever is visited first.",
        {"points": [*_LEFT, [3.6, 3.0], *_RIGHT]},
        {"eps": 1.25},
    ),
]
