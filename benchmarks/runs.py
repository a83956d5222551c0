"""Every algorithm through HTTP, Python, the command line and export: `python -m benchmarks.runs [ALGORITHM ...]`."""

import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import httpx

import mlsteps
from benchmarks.inputs import header, row
from mlsteps.registry import algorithm_named, describe, describe_all
from tests.support import command_line, serving

REPEATS = 4  # the first warms up, and is not counted


def streamed(client: httpx.Client, spec: dict[str, Any], query: str = "") -> tuple[float, float]:
    """Milliseconds to the first step and to the end."""
    began, first = perf_counter(), None
    with client.stream("POST", f"/api/run{query}", json=spec) as reply:
        for chunk in reply.raise_for_status().iter_bytes():
            if first is None and b'"type":"step"' in chunk:
                first = perf_counter()
    end = perf_counter()
    return 1000 * ((first or end) - began), 1000 * (end - began)


def sizes(name: str) -> dict[str, list[dict[str, Any]]]:
    """Default settings on other samples of the default preset, or with other seeds where it has no size."""
    algorithm = algorithm_named(name)
    sized = [preset["id"] for preset in describe(name)["datasets"] if "n" in (preset.get("settings") or {})]
    if not sized:
        return {"default": [{"algorithm": name, "seed": seed} for seed in range(REPEATS)]}
    data = dict(algorithm.data) if algorithm.data.get("preset") in sized else {"preset": sized[0]}
    return {
        f"{n:,}": [{"algorithm": name, "data": data | {"n": n, "seed": seed}} for seed in range(REPEATS)]
        for n in (300, min(10_000, algorithm.most_points))
    }


def timed(client: httpx.Client, spec: dict[str, Any], file: Path) -> tuple[float, ...]:
    over_http = *streamed(client, spec), streamed(client, spec, "?at=end")[1]
    began = perf_counter()
    run = mlsteps.run(spec)
    computed = perf_counter()
    run.export(file)
    return *over_http, 1000 * (computed - began), 1000 * (perf_counter() - computed)


def main(*names: str) -> None:
    header("algorithm", "size", "first step", "whole stream", "`?at=end`", "Python", "export", "command")
    with (
        serving() as address,
        httpx.Client(base_url=address, timeout=120) as client,
        tempfile.TemporaryDirectory() as folder,
    ):
        for name in names or [algorithm["id"] for algorithm in describe_all()]:
            began = perf_counter()
            command_line("run", name, "--result", check=True)
            command: object = 1000 * (perf_counter() - began)
            for size, specs in sizes(name).items():
                times = [timed(client, spec, Path(folder) / "figure.html") for spec in specs][1:]
                row(name, size, *(median(column) for column in zip(*times, strict=True)), command)
                command = ""


if __name__ == "__main__":
    main(*sys.argv[1:])
