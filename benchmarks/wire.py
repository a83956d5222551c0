"""A lean HTTP client. Three hundred students share two cores with the server, so theirs must cost little."""

import asyncio
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

from httptools import HttpResponseParser

# As from another machine, so that the server compresses as it would for a hall.
_HEADERS = b"host: mlsteps\r\naccept-encoding: gzip\r\nx-forwarded-for: 192.0.2.1\r\n"


class Connection(asyncio.Protocol):
    transport: asyncio.Transport

    @classmethod
    async def to(cls, address: str) -> "Connection":
        parts = urlsplit(address)
        return (await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", parts.port or 80))[1]

    def __init__(self) -> None:
        self._parser = HttpResponseParser(self)
        self._done: asyncio.Future[int] | None = None
        self.first_byte = 0.0

    def ask(self, path: str, body: bytes | None = None) -> asyncio.Future[int]:
        """Resolves to the status, or to 0 if the connection is lost."""
        self._done, self.first_byte = asyncio.get_running_loop().create_future(), 0.0
        head = b"%s %s HTTP/1.1\r\n%s" % (b"GET" if body is None else b"POST", path.encode(), _HEADERS)
        self.transport.write(head + b"content-length: %d\r\n\r\n%s" % (len(body or b""), body or b""))
        return self._done

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, _: bytes) -> None:
        """A run's first piece holds its first step."""
        self.first_byte = self.first_byte or perf_counter()

    def on_message_complete(self) -> None:
        self._finish(self._parser.get_status_code())

    def connection_lost(self, _: Exception | None) -> None:
        self._finish(0)

    def _finish(self, status: int) -> None:
        if self._done and not self._done.done():
            self._done.set_result(status)
