"""Ours through HTTP beside scikit-learn and matplotlib, on the same points: `python -m benchmarks.peers`."""

import io
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any

import httpx
import numpy as np
import orjson
from matplotlib.figure import Figure
from sklearn.cluster import DBSCAN, KMeans
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.inputs import header, listed, row
from tests.support import serving

Spec = dict[str, Any]


def picture(points: Any, colours: Any, field: Any = None) -> None:
    """A 640 by 480 PNG."""
    figure = Figure()
    axes = figure.subplots()
    if field is not None:
        axes.contourf(*field, alpha=0.3)
    axes.scatter(*points.T, c=colours, s=8)
    figure.savefig(io.BytesIO(), format="png")


def kmeans(points: Any, spec: Spec) -> None:
    picture(points, KMeans(spec["params"]["k"], n_init=1, random_state=0).fit_predict(points))


def dbscan(points: Any, spec: Spec) -> None:
    picture(
        points, DBSCAN(spec["params"]["eps"], min_samples=spec["params"]["min_points"]).fit_predict(points)
    )


def knn(points: Any, spec: Spec) -> None:
    model = KNeighborsClassifier(spec["params"]["k"]).fit(points, spec["data"]["labels"])
    x, y = np.meshgrid(*np.linspace(points.min(axis=0), points.max(axis=0), 100).T)
    shares = model.predict_proba(np.column_stack([x.ravel(), y.ravel()]))[:, 1].reshape(x.shape)
    picture(points, spec["data"]["labels"], (x, y, shares))


def animation(points: Any, spec: Spec) -> None:
    """A picture an iteration, from the same centres to the same end."""
    centres, labels = np.array(spec["params"]["centres"]), None
    while True:
        model = KMeans(len(centres), init=centres, n_init=1, max_iter=1).fit(points)
        picture(points, model.labels_)
        if np.array_equal(labels, model.labels_):
            return
        centres, labels = model.cluster_centers_, model.labels_


def grid_search(points: Any, spec: Spec) -> None:
    GridSearchCV(KNeighborsClassifier(), {"n_neighbors": spec["params"]["values"]}, cv=10).fit(
        points, spec["data"]["labels"]
    )


def milliseconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    began = perf_counter()
    work(*arguments, **options)
    return 1000 * (perf_counter() - began)


def compare(
    client: httpx.Client,
    job: str,
    query: str,
    peer: Callable[[Any, Spec], None],
    specs: list[Spec],
    goal: int,
) -> None:
    """The median over the specs, after one more to warm up. The peer's points are already in an array."""

    def ours(body: bytes) -> None:
        assert (
            b'"status":"error"'
            not in client.post(f"/api/run{query}", content=body).raise_for_status().content
        )

    pairs = [
        (milliseconds(ours, orjson.dumps(spec)), milliseconds(peer, np.array(spec["data"]["points"]), spec))
        for spec in specs
    ]
    mine, theirs = (median(times) for times in zip(*pairs[1:], strict=True))
    row(
        job,
        len(specs[0]["data"]["points"]),
        f"{mine:,.1f}",
        theirs,
        f"{theirs / mine:.1f}×",
        f"{goal}×" + " missed" * (theirs < goal * mine),
    )


def main() -> None:
    header("job", "points", "ours, ms", "peer, ms", "ratio", "goal")
    with serving() as address, httpx.Client(base_url=address, timeout=120) as client:
        for n, goal, repeats in ((300, 5, 10), (10_000, 2, 6), (100_000, 2, 4)):
            eps = 0.5 * (300 / n) ** 0.5  # about as many neighbours at every size
            for name, preset, peer, params in (
                ("kmeans", "five-blobs", kmeans, {"k": 5}),
                ("dbscan", "moons", dbscan, {"eps": eps, "min_points": 5}),
                ("knn", "moons", knn, {"k": 5}),
            ):
                specs = [listed(name, preset, n, seed, **params) for seed in range(repeats)]
                compare(client, f"{name}, final picture", "?at=end", peer, specs, goal)
        specs = [listed("kmeans", "unequal", 10_000, seed) for seed in range(4)]
        specs = [spec | {"params": {"centres": spec["data"]["points"][:5]}} for spec in specs]
        compare(client, "kmeans, whole animation", "", animation, specs, 50)
        specs = [
            listed("cross-validation", "moons", 200, seed, values=list(range(1, 31)), folds=10)
            for seed in range(4)
        ]
        compare(client, "k from 1 to 30, 10 folds", "?at=end&scene=false", grid_search, specs, 50)


if __name__ == "__main__":
    main()
