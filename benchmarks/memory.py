"""A worker's memory, and how soon it stops for a client that leaves: `python -m benchmarks.memory`. Linux only."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import orjson
import psutil

from benchmarks.inputs import header, listed, row
from tests.support import serving


def preset(algorithm: str, name: str, n: int = 100_000, **params: Any) -> dict[str, Any]:
    return {"algorithm": algorithm, "params": params, "data": {"preset": name, "n": n}}


WORST = {
    "DBSCAN, 100,000 points all within ε": preset("dbscan", "blobs", eps=100),
    "k-NN, k = n = 100,000": preset("knn", "moons", k=100_000),
    "k-means, 100,000 points, k = 100": preset("kmeans", "uniform", k=100),
    "hierarchical, 5,000 points": preset("hierarchical", "blobs", 5000),
    "SVM, 5,000 points": preset("svm", "moons", 5000, kernel="rbf"),
    "neural network, 100,000 points, six layers of 8": preset("neural-network", "moons", hidden=[8] * 6),
    "cross-validation, 100,000 points": preset("cross-validation", "moons"),
}


@contextmanager
def worker() -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with serving() as address, httpx.Client(base_url=address, timeout=120) as client:
        yield client, max(psutil.Process().children(), key=psutil.Process.create_time)


def megabytes(process: psutil.Process, kind: str = "VmRSS") -> float:
    return int(re.findall(rf"{kind}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) / 1024


def stopping_time(client: httpx.Client, process: psutil.Process, query: str) -> float:
    """Milliseconds of processor time that the worker spends after the connection closes."""
    spec = preset("gradient-descent", "line", tolerance=0, max_iterations=100_000)
    with client.stream("POST", f"/api/run{query}", json=spec):
        time.sleep(1)
    before = sum(process.cpu_times()[:2])
    time.sleep(1)
    return 1000 * (sum(process.cpu_times()[:2]) - before)


def main() -> None:
    header("one request", "peak MB", "seconds")
    for name, spec in WORST.items():
        with worker() as (client, process):
            began = time.perf_counter()
            client.post("/api/run", json=spec).raise_for_status()
            row(name, megabytes(process, "VmHWM"), f"{time.perf_counter() - began:.1f}")
    with worker() as (client, process):
        header("one worker", "")
        row("idle, MB", megabytes(process))
        for number in range(10_000):
            client.post(
                "/api/run", content=orjson.dumps(listed("kmeans", "blobs", 300, number))
            ).raise_for_status()
            if number + 1 in (2000, 6000, 10_000):
                row(f"after {number + 1:,} different runs, MB", megabytes(process))
        row(
            "computing after a client leaves, ms",
            max(stopping_time(client, process, q) for q in ("", "?at=end")),
        )


if __name__ == "__main__":
    main()
