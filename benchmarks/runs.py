"""Times each algorithm through HTTP: `python -m benchmarks.runs [ALGORITHM ...]`."""

import sys
from statistics import median
from time import perf_counter
from typing import Any

import httpx

from mlsteps.registry import describe, describe_all
from tests.support import serving


def timed(client: httpx.Client, spec: dict[str, Any], query: str) -> tuple[float, float, int]:
    """Milliseconds to the first step and to the end, and the bytes."""
    began, first, size = perf_counter(), None, 0
    with client.stream("POST", f"/api/run{query}", json=spec) as reply:
        for chunk in reply.raise_for_status().iter_bytes():
            size += len(chunk)
            if first is None and b'"type":"step"' in chunk:
                first = perf_counter()
    end = perf_counter()
    return 1000 * ((first or end) - began), 1000 * (end - began), size


def main() -> None:
    print(
        "| algorithm | points | first step, ms | whole run, ms | `?at=end`, ms | KB |\n|---|--:|--:|--:|--:|--:|"
    )
    with serving() as address, httpx.Client(base_url=address, timeout=120) as client:
        for name in sys.argv[1:] or [algorithm["id"] for algorithm in describe_all()]:
            presets = [preset["id"] for preset in describe(name)["datasets"] if preset.get("settings")]
            for n in (300, 10_000):
                # Another sample each time, so that nothing is served from a cache.
                specs = [
                    {"algorithm": name, "data": {"preset": presets[0], "n": n, "seed": seed}}
                    for seed in range(8)
                ]
                whole = [timed(client, spec, "") for spec in specs][1:]
                last = median(timed(client, spec, "?at=end")[1] for spec in specs[1:])
                first, end, size = (median(column) for column in zip(*whole, strict=True))
                print(f"| {name} | {n:,} | {first:.0f} | {end:.0f} | {last:.0f} | {size / 1000:,.0f} |")


if __name__ == "__main__":
    main()
