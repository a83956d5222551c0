"""Shares one process among many computations, so that a short one never waits for a long one.

Work comes in slices. First slices go first. Short computations are then finished in the order in which they
came, since sharing the time would only make all of them late. Of long ones, that which has had least is next.
"""

import asyncio
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from heapq import heappop, heappush
from itertools import count
from time import monotonic
from typing import Any, TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from mlsteps.web.refusals import Busy, body_of

T = TypeVar("T")
Sliced = Generator[None, None, T]  # yields between slices, and returns its answer

CAPACITY = 400 * 2**20  # bytes that all the work in hand may be reckoned to hold
LEAST_SHARE = 2**20
_GROWTH = 12  # of a body, once it is Python's lists
_THREADS = 3
_SHORT = 0.1  # seconds of computing
_PATIENCE = 0.03  # seconds: a slice that cannot be split holds the others up no longer than this


class Turns:
    """Threads take turns at Python anyway, so slices run one at a time unless one overstays."""

    def __init__(self) -> None:
        self.held = 0
        self._pool = ThreadPoolExecutor(_THREADS, "mlsteps")
        self._waiting: list[tuple[float, int, asyncio.Future[Any], Callable[[], Any]]] = []
        self.arrivals = count()
        self._running: dict[asyncio.Future[Any], float] = {}  # when each slice began
        self._timer: asyncio.TimerHandle | None = None

    def queue(self, had: float, arrival: int, work: Callable[[], T]) -> asyncio.Future[T]:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        heappush(self._waiting, (had and max(had, _SHORT), arrival, answer, work))
        self._start_next()
        return answer

    def _start_next(self) -> None:
        loop = asyncio.get_running_loop()
        if self._timer:
            self._timer.cancel()
        while self._waiting and len(self._running) < _THREADS:
            if (wait := max(self._running.values(), default=-1) + _PATIENCE - monotonic()) > 0:
                self._timer = loop.call_later(wait, self._start_next)
                return
            _, _, answer, work = heappop(self._waiting)
            if not answer.cancelled():
                self._running[answer] = monotonic()
                loop.run_in_executor(self._pool, work).add_done_callback(partial(self._finish, answer))

    def _finish(self, answer: asyncio.Future[Any], done: asyncio.Future[Any]) -> None:
        del self._running[answer]
        error = done.exception()
        if error and not answer.cancelled():
            answer.set_exception(error)
        elif not answer.cancelled():
            answer.set_result(done.result())
        # Only after its owner has queued its next slice, which may be the most deserving.
        asyncio.get_running_loop().call_soon(self._start_next)


class Ticket:
    """One computation's place: the time that it has had, and the memory that it is reckoned to hold."""

    def __init__(self, turns: Turns, body: bytes) -> None:
        self._turns, self._seconds, self._share = turns, 0.0, 0
        self._arrival = next(turns.arrivals)
        self.claim(LEAST_SHARE + _GROWTH * len(body))

    def claim(self, size: int) -> None:
        """Raises `Busy` if the others leave no room. Alone, anything fits."""
        if self._turns.held > self._share and self._turns.held + size > CAPACITY:
            raise Busy
        self.grow(size)

    def grow(self, size: int) -> None:
        self._share += size
        self._turns.held += size

    def close(self) -> None:
        self.grow(-self._share)

    async def run(self, work: Callable[[], T]) -> T:
        def timed() -> T:
            began = monotonic()
            try:
                return work()
            finally:
                self._seconds += monotonic() - began

        return await self._turns.queue(self._seconds, self._arrival, timed)


async def worked(request: Request, work: Callable[[bytes], Sliced[T]]) -> T:
    """Does the work on the request's body, a slice at a time, for as long as the client is there."""
    body = await body_of(request)
    slices, ticket = work(body), Ticket(request.app.state.turns, body)
    answers: list[T] = []

    def advance() -> None:
        try:
            next(slices)
        except StopIteration as stop:
            answers.append(stop.value)

    try:
        await ticket.run(advance)
        while not answers:
            if await request.is_disconnected():
                raise ClientDisconnect
            await ticket.run(advance)
    finally:
        ticket.close()
    return answers[0]


async def worked_at_once(request: Request, work: Callable[[bytes], T]) -> T:
    """The same for work that cannot be split."""

    def whole(body: bytes) -> Sliced[T]:
        yield from ()
        return work(body)

    return await worked(request, whole)
