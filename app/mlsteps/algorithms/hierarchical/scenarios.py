from mlsteps.scene.definition import Scenario

_HOMEWORK = {"points": [[1, 1], [2, 1], [2, 3], [5, 4], [6.5, 4], [6, 6], [8, 1]], "frame": [0, 9, 0, 7]}
_CHAIN = {"preset": "chain"}
_STRETCHED = {"preset": "stretched", "n": 120, "noise": 0.1}

SCENARIOS = [
    Scenario(
        "homework",
        "Seven points",
        "Find the smallest distance in the table, merge that pair, and work out the table again.",
        _HOMEWORK,
        {"linkage": "average", "clusters": 3},
    ),
    Scenario(
        "blobs",
        "Blobs",
        "Merges inside a blob are cheap, and between blobs dear. The tall gap in the tree shows where to cut.",
        {"preset": "blobs", "n": 90},
        {"linkage": "ward", "clusters": 3},
    ),
    Scenario(
        "chaining",
        "Chaining",
        "Single linkage needs only one close pair, so it follows the chain across, and cuts off the stray instead.",
        _CHAIN,
        {"linkage": "single", "clusters": 2},
    ),
    Scenario(
        "no-chaining",
        "Ward resists it",
        "The same points. Ward's linkage looks at whole clusters, so a thin chain cannot join the blobs.",
        _CHAIN,
        {"linkage": "ward", "clusters": 2},
    ),
    Scenario(
        "disagree",
        "Linkages disagree",
        "Complete linkage wants round clusters, and chops these long ones. Try the other three on the same points.",
        _STRETCHED,
        {"linkage": "complete", "clusters": 3},
    ),
    Scenario(
        "rings",
        "Rings",
        "Here chaining is just what is needed: single linkage follows each ring all the way round.",
        {"preset": "rings", "n": 150},
        {"linkage": "single", "clusters": 2},
    ),
]
