"""Runs as replies. A run is computed once for all who ask for it at about the same time."""

import asyncio
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import blake2b

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from mlsteps.data.dataset import Dataset
from mlsteps.runner import Runner
from mlsteps.web.turns import Ticket, Turns

CACHE_BYTES = 32 * 2**20
CACHE_SECONDS = 60  # a run holds a visitor's points, so it is not kept for long
STALL_SECONDS = 10
_LARGEST_KEPT = CACHE_BYTES // 8
_ENTRY_BYTES = 2000  # beside its chunks
_POINT_BYTES = 500
_PIECE = 2**18  # the most that a stalled reader leaves in the server's buffers


class Stream:
    """One run's reply so far. It is computed flat out, and stops when its last reader leaves."""

    def __init__(self, ticket: Ticket, make: Callable[[], Runner], gzip: bool) -> None:
        self.ticket, self.gzip = ticket, gzip
        self.chunks: list[bytes] = []
        self.readers = 0
        self.grown = asyncio.Event()
        self.accepted = False
        self.task = asyncio.create_task(self._compute(make))
        self.task.add_done_callback(lambda _: self._wake())

    @property
    def size(self) -> int:
        return _ENTRY_BYTES + sum(map(len, self.chunks))

    def _wake(self) -> None:
        self.grown.set()
        self.grown = asyncio.Event()

    async def _compute(self, make: Callable[[], Runner]) -> None:
        def begin() -> tuple[int, Iterator[bytes], bytes]:
            runner = make()
            chunks = _zipped(runner.chunks()) if self.gzip else runner.chunks()
            return len(runner.job.data) if isinstance(runner.job.data, Dataset) else 0, chunks, next(chunks)

        chunk: bytes | None
        points, chunks, chunk = await self.ticket.run(begin)
        self.ticket.claim(_POINT_BYTES * points)
        self.accepted = True
        while chunk is not None:
            if chunk:
                self.chunks += [chunk[first : first + _PIECE] for first in range(0, len(chunk), _PIECE)]
                self.ticket.grow(len(chunk))
                self._wake()
            chunk = await self.ticket.run(lambda: next(chunks, None))


def _zipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(1, wbits=31)
    for chunk in chunks:
        yield chunk and packer.compress(chunk) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()


class Streams:
    """The runs that are being read, and a few finished ones, oldest first."""

    def __init__(self, turns: Turns) -> None:
        self.turns = turns
        self._live: dict[bytes, Stream] = {}
        self._kept: dict[bytes, tuple[Stream, asyncio.TimerHandle]] = {}
        self._kept_bytes = 0

    def join(self, key: bytes, body: bytes, make: Callable[[], Runner], gzip: bool) -> Stream:
        stream = self._kept[key][0] if key in self._kept else self._live.get(key)
        if stream is None:
            stream = self._live[key] = Stream(Ticket(self.turns, body), make, gzip)
        stream.readers += 1
        return stream

    def leave(self, key: bytes, stream: Stream) -> None:
        stream.readers -= 1
        if stream.readers or self._live.get(key) is not stream:
            return
        del self._live[key]
        stream.ticket.close()
        if stream.task.cancel() or stream.task.exception() or stream.size > _LARGEST_KEPT:
            return
        self._kept[key] = stream, asyncio.get_running_loop().call_later(CACHE_SECONDS, self._forget, key)
        self._kept_bytes += stream.size
        while self._kept_bytes > CACHE_BYTES:
            self._forget(next(iter(self._kept)))

    def _forget(self, key: bytes) -> None:
        stream, timer = self._kept.pop(key)
        timer.cancel()
        self._kept_bytes -= stream.size


class JsonLines(Response):
    """Sends a run as it grows. A refusal is raised before the first byte."""

    media_type = "application/jsonl"

    def __init__(self, body: bytes, make: Callable[[], Runner], status_code: int = 200) -> None:
        super().__init__(status_code=status_code)
        self._body, self._make = body, make

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        streams: Streams = scope["app"].state.streams
        gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        key = blake2b(self._body).digest() + bytes([gzip]) + scope["query_string"]
        stream = streams.join(key, self._body, self._make, gzip)
        sending, gone = asyncio.create_task(self._send(stream, send)), asyncio.ensure_future(receive())
        try:
            await asyncio.wait((sending, gone), return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                with suppress(TimeoutError):
                    sending.result()
        finally:
            sending.cancel()
            gone.cancel()
            streams.leave(key, stream)

    async def _send(self, stream: Stream, send: Send) -> None:
        while not stream.accepted:
            if stream.task.done():
                stream.task.result()
            await stream.grown.wait()
        headers = [(b"content-type", self.media_type.encode()), (b"x-accel-buffering", b"no")]
        headers += [(b"content-encoding", b"gzip")] * stream.gzip
        await send({"type": "http.response.start", "status": self.status_code, "headers": headers})
        sent = 0
        while sent < len(stream.chunks) or not stream.task.done():
            if sent == len(stream.chunks):
                await stream.grown.wait()
                continue
            async with asyncio.timeout(STALL_SECONDS):
                await send({"type": "http.response.body", "body": stream.chunks[sent], "more_body": True})
            sent += 1
        await send({"type": "http.response.body"})
