from mlsteps.algorithms.recommender.presets import NEWCOMER
from mlsteps.scene.definition import Scenario

SCENARIOS = [
    Scenario(
        "taste-groups",
        "Taste groups",
        "Nobody says what kind each film is, yet three groups appear, each beside the films that it likes.",
    ),
    Scenario(
        "neighbours",
        "Neighbours",
        "A gap is filled by the users who rate most alike. Pick another gap to have that one worked out.",
        params={"method": "neighbours", "k": 3},
    ),
    Scenario(
        "by-hand",
        "By hand",
        "Six users and five films: few enough to check each similarity and the weighted mean on paper.",
        {"preset": "homework"},
        {"method": "neighbours", "k": 2, "test_share": 0},
    ),
    Scenario(
        "new-user",
        "A new user",
        "With no ratings there is no taste to learn, only what is liked in general. Give the new user two, and watch.",
        {"preset": "newcomer"},
        {"user": NEWCOMER, "test_share": 0},
    ),
    Scenario(
        "overfitting",
        "No regularization",
        "With λ = 0 the known ratings are fitted more closely, and the guesses go wild: held-out error soars.",
        params={"l2": 0},
    ),
    Scenario(
        "large",
        "More ratings",
        "With 3,000 ratings, four cells in five are gaps, and there is still plenty to learn each taste from.",
        {"preset": "tastes", "n": 3000},
    ),
]
