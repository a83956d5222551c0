"""A full lecture hall on loopback: `python -m benchmarks.hall [WORKERS]`. It stops by itself in about three minutes."""

import asyncio
import sys
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import orjson
import uvloop
from playwright.sync_api import sync_playwright

from benchmarks.inputs import CORE, header, listed, row
from benchmarks.wire import Connection
from tests.chromium import launch
from tests.support import serving

STUDENTS = 300
LINK = "/play/kmeans?data=rings&k=2&seed=3&step=4"
EVERY, ROUNDS = 5, 12

Asked = tuple[str, bytes | None]


def visit(address: str) -> list[Asked]:
    """All that a real browser asks for when it opens the link, in order."""
    asked: list[Asked] = []

    def note(request: Any) -> None:
        parts = urlsplit(request.url)
        asked.append((parts._replace(scheme="", netloc="").geturl(), request.post_data_buffer))

    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.on("request", note)
        page.goto(address + LINK)
        page.wait_for_selector("body[data-ready]", state="attached")
    return asked


async def open_page(address: str, asked: list[Asked]) -> tuple[float, float, int]:
    """Seconds for the run, seconds for everything, and the errors. Six connections, as a browser has."""
    began, queue = perf_counter(), iter(asked)
    run, errors = 0.0, 0

    async def fetch(connection: Connection, path: str, body: bytes | None) -> None:
        nonlocal run, errors
        sent = perf_counter()
        errors += await connection.ask(path, body) != 200
        if path.startswith("/api/run"):
            run = perf_counter() - sent

    async def lane(connection: Connection | None = None) -> None:
        connection = connection or await Connection.to(address)
        for path, body in queue:
            await fetch(connection, path, body)
        connection.transport.close()

    first = await Connection.to(address)
    await fetch(first, *next(queue))
    await asyncio.gather(lane(first), *(lane() for _ in range(5)))
    return run, perf_counter() - began, errors


async def run_once(address: str, body: bytes, delay: float) -> tuple[float, float, bool]:
    await asyncio.sleep(delay)
    began, connection = perf_counter(), await Connection.to(address)
    status = await connection.ask("/api/run", body)
    connection.transport.close()
    return connection.first_byte - began, perf_counter() - began, status != 200


async def keep_busy(address: str, number: int) -> None:
    """One run of the largest size after another."""
    spec = listed("gradient-descent", "line", 100_000, number, tolerance=0, max_iterations=100_000)
    for seed in range(10):
        connection = await Connection.to(address)
        try:
            assert await connection.ask("/api/run", orjson.dumps(spec | {"seed": seed})) == 200
        finally:
            connection.transport.close()


async def a_minute(address: str, large: int) -> None:
    names, count = list(CORE), STUDENTS * ROUNDS
    bodies = [
        orjson.dumps(listed(names[i % 5], CORE[names[i % 5]], 300, i + large * count)) for i in range(count)
    ]
    delays = np.random.RandomState(0).uniform(0, EVERY, STUDENTS)
    busy = [asyncio.create_task(keep_busy(address, number)) for number in range(large)]
    await asyncio.sleep(2)
    runs = (
        run_once(address, body, delays[i % STUDENTS] + EVERY * (i // STUDENTS))
        for i, body in enumerate(bodies)
    )
    first, whole, errors = np.array(await asyncio.gather(*runs)).T
    for task in busy:
        if not task.cancel():
            task.result()
    row(large, count, errors.sum(), *(1000 * np.percentile(first, [50, 95])), 1000 * np.percentile(whole, 95))


async def lecture(address: str, asked: list[Asked]) -> None:
    # Another seed, so that the browser's visit has not already computed this run.
    asked = [(path, body and body.replace(b'"seed":3', b'"seed":4')) for path, body in asked]
    runs, pages, errors = np.array(
        await asyncio.gather(*(open_page(address, asked) for _ in range(STUDENTS)))
    ).T
    header("students at once", "requests", "errors", "slowest run, ms", "slowest page, ms")
    row(STUDENTS, STUDENTS * len(asked), errors.sum(), 1000 * runs.max(), 1000 * pages.max())
    header(
        "largest runs going",
        "runs",
        "errors",
        "first step, median ms",
        "95th percentile",
        "whole run, 95th percentile",
    )
    for large in (0, 2):
        await a_minute(address, large)


def main(workers: str = "2") -> None:
    with serving("--workers", workers) as address:
        uvloop.run(asyncio.wait_for(lecture(address, visit(address)), 400))


if __name__ == "__main__":
    main(*sys.argv[1:])
