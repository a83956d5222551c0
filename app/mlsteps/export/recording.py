"""A run, kept for a page that has no server. `static/js/run/recorded.js` plays it."""

import zlib
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from mlsteps.runner import Runner, line

_LISTED = ("points", "labels")


class Recording:
    """Making one checks the spec, and raises any `Refusal`. The run itself waits until it is wanted.

    A page asks for the run by `spec`, which has every default filled in.
    """

    def __init__(self, spec: Any) -> None:
        self._runner = Runner(spec)
        self.spec = self._runner.job.spec
        self.spec["data"] = _without_points(self.spec["data"])
        self.stream = bytearray()  # deflated
        self._slices = self._record()

    def slices(self) -> Iterator[None]:
        """Does what remains of the run. Each pause is the caller's chance to stop."""
        return self._slices

    def packed(self) -> str:
        """The whole stream, deflated, in base64."""
        for _ in self._slices:
            pass
        return b64encode(self.stream).decode()

    def _record(self) -> Iterator[None]:
        deflater = zlib.compressobj(level=3)
        for chunk in self._runner.chunks():
            self.stream += deflater.compress(chunk)
            yield
        self.stream += deflater.flush()
        del self._runner


def _without_points(data: dict[str, Any]) -> dict[str, Any]:
    """The stream's first record holds the points for drawing, so a spec needs only to tell them from others."""
    if "points" not in data:
        return data
    digest = sha256(line([data.get(name) for name in _LISTED])).hexdigest()[:16]
    return {name: value for name, value in data.items() if name not in _LISTED} | {"recorded": digest}
