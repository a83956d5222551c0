from mlsteps.scene.definition import Scenario


def _by_hand(weights: list[float], bias: float) -> dict[str, object]:
    return {"learn": False, "weights": weights, "bias": bias}


SCENARIOS = [
    Scenario(
        "separable",
        "Find a line",
        "Only a mistake moves the line. Drag its ends to start elsewhere, or click to add points of your own.",
        {"preset": "separable"},
        {"weights": [-0.4, 0.9], "bias": 0.5},
    ),
    Scenario(
        "and",
        "AND",
        "One input alone gives 0.75, too little to beat the bias of −1. It takes both to make the neuron fire.",
        {"preset": "and"},
        _by_hand([0.75, 0.75], -1),
    ),
    Scenario(
        "or",
        "OR",
        "Either input gives 1, which is enough to beat the bias of −0.5.",
        {"preset": "or"},
        _by_hand([1, 1], -0.5),
    ),
    Scenario(
        "not",
        "NOT",
        "The bias of 0.5 makes the neuron fire by itself. The negative weight lets the input switch it off.",
        {"preset": "not"},
        _by_hand([-1], 0.5),
    ),
    Scenario(
        "bias",
        "AND into OR",
        "AND’s weights get two of OR’s rows wrong. Raise the bias to −0.4: the line slides, and AND becomes OR.",
        {"preset": "or"},
        _by_hand([0.75, 0.75], -1),
    ),
    Scenario(
        "learn-and",
        "Learn AND",
        "From zeros it takes six epochs. Putting one row right can put another wrong, but not for ever.",
        {"preset": "and"},
    ),
    Scenario(
        "learn-or",
        "Learn OR",
        "It stops at the first line that works, even one that runs right through some of the points.",
        {"preset": "or"},
        {"learning_rate": 0.5},
    ),
    Scenario(
        "learn-not",
        "Learn NOT",
        "With one input the boundary is a single place on a number line. The weight has to turn negative.",
        {"preset": "not"},
    ),
    Scenario(
        "learn-nand",
        "Learn NAND",
        "The opposite of AND: both weights turn negative, and it takes both inputs to switch the neuron off.",
        {"preset": "nand"},
    ),
    Scenario(
        "learn-nor",
        "Learn NOR",
        "The opposite of OR: both weights turn negative, and either input switches the neuron off.",
        {"preset": "nor"},
    ),
    Scenario(
        "xor",
        "XOR",
        "Each correction undoes another, and the weights come back to where they were. The last step shows why.",
        {"preset": "xor"},
    ),
]
