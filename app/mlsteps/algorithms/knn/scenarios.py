from mlsteps.scene.definition import Scenario

_MOONS = {"preset": "moons", "n": 120, "noise": 0.7}
_LOANS = {"preset": "loans"}
_BORROWERS = [[27, 78_000], [61, 54_000]]

SCENARIOS = [
    Scenario(
        "vote",
        "The vote",
        "Each query takes the class of most of its five nearest points. Drag one across the boundary.",
        {"preset": "blobs", "n": 60, "noise": 0.33},
        {"k": 5},
    ),
    Scenario(
        "islands",
        "k = 1 makes islands",
        "Every point rules the ground around it, even a stray one. The boundary has learnt the noise.",
        _MOONS,
        {"k": 1},
    ),
    Scenario(
        "smooth",
        "A large k smooths",
        "The same points. Among 15 neighbours a stray is outvoted, so the islands vanish.",
        _MOONS,
        {"k": 15},
    ),
    Scenario(
        "everyone",
        "k = n",
        "When every point votes, position no longer matters: the largest class wins everywhere.",
        {"preset": "unequal", "n": 40},
        {"k": 40, "queries": [[8.2, 6.2], [8.0, 3.8]]},
    ),
    Scenario(
        "tie",
        "A tie",
        "With an even k, two classes can draw. Here the class with the nearest member wins.",
        {
            "points": [[1, 2], [2, 5], [3, 3], [2, 7], [4, 6], [6, 4], [7, 6], [8, 2], [9, 5], [9, 7]],
            "labels": list("AAAAABBBBB"),
            "frame": [0, 10, 0.5, 8],
        },
        {"k": 4, "queries": [[5, 4]]},
    ),
    Scenario(
        "manhattan",
        "Manhattan",
        "Along a grid of streets, the ball is a diamond. The query is B here, but A in a straight line.",
        {
            "points": [
                [7, 7],
                [3, 3],
                [1, 7],
                [2, 9],
                [5, 10],
                [8, 5.5],
                [5.6, 2],
                [9, 1],
                [10, 8],
                [2, 4.2],
            ],
            "labels": list("AAAAABBBBA"),
            "frame": [0, 11, 0, 11],
        },
        {"k": 3, "metric": "manhattan", "queries": [[5, 5]]},
    ),
    Scenario(
        "weighted",
        "Weighted votes",
        "Two close points outweigh three distant ones when each vote is worth 1 / distance.",
        {
            "points": [[4, 4], [5, 3], [2, 2], [1, 4], [7, 6], [8, 4], [5, 7], [9, 7], [8, 8]],
            "labels": list("AAAABBBBB"),
            "frame": [0, 10, 0.5, 9],
        },
        {"k": 5, "weights": "distance", "queries": [[5, 4]]},
    ),
    Scenario(
        "unscaled",
        "Age and income",
        "One dollar counts as much as one year, so the neighbours match on income alone and age is ignored.",
        _LOANS,
        {"k": 7, "queries": _BORROWERS},
    ),
    Scenario(
        "scaled",
        "Scaling cures it",
        "The same borrowers, standardized. Age now counts as much as income, and the stripes become one border.",
        _LOANS,
        {"k": 7, "queries": _BORROWERS, "standardize": True},
    ),
]
