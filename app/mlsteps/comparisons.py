"""The ready-made comparisons, and which algorithms can share their points."""

from dataclasses import dataclass

from mlsteps.registry import algorithm_named


@dataclass(frozen=True)
class Comparison:
    """Two runs worth seeing together, and the sentence that they teach."""

    id: str
    title: str
    lesson: str
    algorithm: str
    query: str

    @property
    def link(self) -> str:
        return f"play/{self.algorithm}?{self.query}"


READY = (
    Comparison(
        "rings",
        "k-means beside DBSCAN",
        "k-means cuts both rings in half. DBSCAN follows each one round.",
        "kmeans",
        "data=rings&k=2&init=random&versus=dbscan;eps=0.9",
    ),
    Comparison(
        "rates",
        "Two learning rates",
        "One walks down to the best line. The other overshoots, and zigzags.",
        "gradient-descent",
        "scenario=good-rate&versus=learning_rate=0.385&panels=data,surface",
    ),
    Comparison(
        "starts",
        "Two starts",
        "From one start k-means finds all five clusters. From another it gets stuck.",
        "kmeans",
        "data=five-blobs&k=5&init=random&seed=1&versus=seed=0",
    ),
    Comparison(
        "neighbours",
        "k = 1 beside k = 15",
        "One neighbour gives every stray point an island. Fifteen outvote the strays.",
        "knn",
        "scenario=islands&versus=k=15",
    ),
    Comparison(
        "margins",
        "The perceptron beside the SVM",
        "The perceptron stops at the first line that works. The SVM finds the widest margin.",
        "perceptron",
        "scenario=separable&detail=mistake&versus=svm;kernel=linear;c=100;tolerance=0.001",
    ),
)


def share_points(first: str, second: str) -> bool:
    """Whether an edit made for one algorithm leaves data that the other can use."""
    pair = algorithm_named(first), algorithm_named(second)
    needs_labels = {algorithm.classes > 0 for algorithm in pair if not algorithm.labels_optional}
    return first == second or (
        all(algorithm.input == "points" for algorithm in pair) and len(needs_labels) < 2
    )
