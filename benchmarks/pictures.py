"""Times the segmentation of a 512 × 512 picture through HTTP: `python -m benchmarks.pictures`.

The picture is sent in each request, as a person's own is, so that nothing comes from a cache.
"""

from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import httpx
import orjson

from mlsteps.algorithms.image_segmentation import source
from tests.support import serving

FIRST_MS, WHOLE_MS = 200, 1000
SEEDS = 7


def timed(client: httpx.Client, spec: dict[str, Any]) -> tuple[float, float, int, dict[str, Any]]:
    """Milliseconds to the end of the first iteration and of the run, the bytes, and the end record."""
    body, chunks = orjson.dumps(spec), []
    began, first = perf_counter(), None
    with client.stream("POST", "/api/run", content=body) as reply:
        for chunk in reply.raise_for_status().iter_bytes():
            chunks.append(chunk)
            if first is None and b'"phase":"update"' in b"".join(chunks[-2:]):
                first = perf_counter()
    end, stream = perf_counter(), b"".join(chunks)
    return (
        1000 * ((first or end) - began),
        1000 * (end - began),
        len(stream),
        orjson.loads(stream.splitlines()[-1]),
    )


def main() -> None:
    data = source.PictureSource.from_path(Path(source.__file__).with_name("photos") / "astronaut.png").data
    print(f"Median (and worst) of {SEEDS} seeds. The targets are {FIRST_MS} and {WHOLE_MS:,} ms.\n")
    print(
        "| k | weight of x and y | first iteration, ms | whole run, ms | iterations | converged | MB | on target |"
    )
    print("|--:|--:|--:|--:|--:|--:|--:|---|")
    with serving() as address, httpx.Client(base_url=address, timeout=120) as client:
        spec = {"algorithm": "image-segmentation", "data": data}
        timed(client, spec)  # the server imports an algorithm when it is first asked for
        for position in (0, 1.5):
            for k in (2, 7, 14):
                params = {"k": k, "position": position}
                runs = [timed(client, spec | {"params": params, "seed": seed}) for seed in range(SEEDS)]
                firsts, wholes, sizes, ends = zip(*runs, strict=True)
                iterations = [end["result"]["iterations"] for end in ends]
                spreads = [f"{median(row):,.0f} ({max(row):,.0f})" for row in (firsts, wholes, iterations)]
                converged = sum(end["status"] == "converged" for end in ends)
                met = "yes" if max(firsts) <= FIRST_MS and max(wholes) <= WHOLE_MS else "no"
                cells = [k, position, *spreads, f"{converged} of {SEEDS}", f"{median(sizes) / 1e6:.1f}", met]
                print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
