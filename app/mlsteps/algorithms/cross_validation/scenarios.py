from mlsteps.scene.definition import Scenario

_NOISY = {"preset": "moons", "n": 100, "noise": 0.8, "seed": 4}
_WAVE = {"preset": "wave", "n": 25}

SCENARIOS = [
    Scenario(
        "choose-k",
        "Choosing k",
        "k = 1 follows the noise, and a large k blurs the moons. The lowest held-out error lies between.",
        _NOISY,
        {"model": "knn", "values": [1, 3, 7, 13, 25, 45, 65]},
    ),
    Scenario(
        "choose-degree",
        "Choosing a degree",
        "Too low a degree misses every fold. Too high a degree swings wildly wherever its fold is missing.",
        _WAVE,
        {"model": "polynomial", "values": [1, 2, 3, 5, 7, 9, 11]},
    ),
    Scenario(
        "one-split",
        "One split misleads",
        "The same model scores very differently from fold to fold. Any one alone could mislead; their mean is steadier.",
        _NOISY,
        {"model": "knn", "values": [3], "folds": 10},
    ),
    Scenario(
        "leave-one-out",
        "Leave one out",
        "Each point is predicted from all the others. Nothing is left to chance, but it takes one fit for each point.",
        {"preset": "parabola", "n": 12, "seed": 1},
        {"model": "polynomial", "values": [1, 2, 3, 5], "folds": "loo"},
    ),
    Scenario(
        "scaled",
        "Scaled in each fold",
        "The means and spreads come from the training folds alone, so nothing leaks from the held-out points.",
        {"preset": "loans"},
        {"model": "knn", "standardize": True, "folds": 10},
    ),
]
