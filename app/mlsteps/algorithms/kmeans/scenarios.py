from mlsteps.scene.definition import Scenario

_FIVE = {"preset": "five-blobs"}

SCENARIOS = [
    Scenario(
        "works",
        "It works",
        "All three centres start in one corner, and still each finds a blob of its own.",
        {"preset": "blobs"},
        {"k": 3, "init": "random", "centres": [[0.6, 4.6], [1.6, 0.9], [3.2, 2.2]]},
    ),
    Scenario(
        "bad-start",
        "A bad start sticks",
        "Two centres end up sharing a blob while one covers two. No single step can improve it: a local minimum.",
        _FIVE,
        {"k": 5, "init": "random"},
    ),
    Scenario(
        "plus-plus",
        "k-means++ cures it",
        "The same points. Far points (drawn larger) are likelier to be picked, so the centres start spread out.",
        _FIVE,
        {"k": 5, "init": "kmeans++"},
    ),
    Scenario(
        "wrong-k",
        "The wrong k",
        "k-means finds three clusters because it was told to. The elbow and the silhouette both say five.",
        _FIVE,
        {"k": 3, "compare_k": True},
    ),
    Scenario(
        "rings",
        "Rings defeat it",
        "The border between two centres is always straight, so k-means cuts both rings in half.",
        {"preset": "rings"},
        {"k": 2, "init": "random"},
    ),
    Scenario(
        "empty",
        "An empty cluster",
        "Centre C starts where it is nobody's nearest. A mean of no points does not exist, so it must be moved.",
        {"preset": "blobs"},
        {"k": 3, "centres": [[3.0, 4.5], [6.5, 4.0], [11.5, 9.0]]},
    ),
]
