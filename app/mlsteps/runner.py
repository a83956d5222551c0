"""Spec in, records out: the one path for HTTP, the command line, Python and export."""

import logging
from collections.abc import Iterator
from functools import cache
from math import ceil, inf
from time import monotonic
from types import CodeType
from typing import Any, Literal

import numpy as np
import orjson

from mlsteps.core import limits
from mlsteps.core.arrays import Random
from mlsteps.core.errors import Refusal, quoted
from mlsteps.core.steps import Ending, Step
from mlsteps.data.dataset import Dataset
from mlsteps.scene.encoder import Encoder, packed
from mlsteps.scene.view import Probe, plain
from mlsteps.spec import prepare

At = int | Literal["end"] | None

_SLICE = 0.008  # seconds of computing between two chunks
_log = logging.getLogger("mlsteps")


def parse_at(text: str | None, field: str = "at") -> At:
    if text is None:
        return None
    if text == "end":
        return "end"
    if text.isascii() and text.isdigit() and len(text) < 16:
        return int(text)
    raise Refusal(field, f"Give a step's number, from 0, or 'end'; not {quoted(text)}.")


def _plain_array(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(type(value))


def line(record: Any) -> bytes:
    return orjson.dumps(record, _plain_array, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)


@cache
def _line_at(code: CodeType, offset: int) -> int | None:
    return next(line for start, end, line in code.co_lines() if start <= offset < end)


class Runner:
    """One run. Making it raises any `Refusal`, so none can come once a stream has begun.

    Overflow is a way for a run to end, which its algorithm detects, so NumPy's warnings are off.
    """

    @np.errstate(all="ignore")
    def __init__(self, spec: Any, *, scene: bool = True, at: At = None) -> None:
        self.job = job = prepare(spec)
        self.scene = scene
        self.at = at
        self.index = 0
        self.ending: Ending | None = None
        self._steps = job.algorithm.steps(job.data, job.params, Random(job.spec["seed"]))
        self.state: Step = next(self._steps)
        self.view = job.algorithm.view(job.data, job.params)
        self.view.observe(self.state)
        self._encoder = Encoder()
        self._place = self._steps_place()
        self._seconds = 0.0
        self._bytes = 0
        self._sent = -1
        self._thinned = False

    def chunks(self) -> Iterator[bytes]:
        """Whole JSON lines: the first step at once, then what each slice of time brings.

        A chunk may be empty. It is the caller's chance to stop, or to serve someone else.
        """
        lines = self._lines()
        while True:
            chunk = []
            with np.errstate(all="ignore"):
                for item in lines:
                    if item is None:
                        break
                    chunk.append(item)
                else:
                    break
            yield b"".join(chunk)
        yield b"".join(chunk)

    def records(self) -> Iterator[dict[str, Any]]:
        for chunk in self.chunks():
            yield from map(orjson.loads, chunk.splitlines())

    def seek(self) -> Iterator[None]:
        """Run as far as the step `at`, pausing after each slice of time."""
        target = self.at if isinstance(self.at, int) else inf
        while self.ending is None and self.index < target:
            with np.errstate(all="ignore"):
                self._advance(target, monotonic() + _SLICE)
            yield

    @np.errstate(all="ignore")
    def explain(self, probe: Probe) -> dict[str, Any] | None:
        """Why this point, at the step that `seek` reached?"""
        data = self.job.data
        if probe.row is not None and not (isinstance(data, Dataset) and 0 <= probe.row < len(data)):
            raise Refusal("row", f"The data has no row {probe.row}. Rows count from 0.")
        if (found := self.view.explain(self.state, probe)) is None:
            return None
        return {"text": plain(found.words), "words": found.words} | Encoder().patch(found.marks)

    def _lines(self) -> Iterator[bytes | None]:
        """The stream's lines, with None wherever a chunk should end."""
        try:
            yield self._start()
            due: float = 0 if self.at is None else inf if self.at == "end" else self.at
            pause = monotonic() + (0 if self.at is None else _SLICE)
            while self.ending is None:
                if self.index == due:
                    yield self._step()
                    due = self._next_due() if self.at is None else inf
                if monotonic() > pause:
                    yield None
                    pause = monotonic() + _SLICE
                self._advance(due, pause)
            if self._sent < (self.index if self.at is None else 0):
                yield self._step()
            yield self._end(self.ending)
        except Exception:
            _log.exception("A run of %s failed at step %d", self.job.spec["algorithm"], self.index)
            message = "mlsteps met a fault of its own in this run. Try other data or settings."
            yield line(
                {"type": "end", "status": "error", "message": message, "result": {}, "steps": self._sent + 1}
            )

    def _advance(self, target: float, pause: float) -> None:
        """Take at least one step, then go on until `target`, the end or the time to pause."""
        if self._seconds > limits.SECONDS:
            message = (
                f"Stopped after {limits.SECONDS:g} seconds of computing. Try fewer points or iterations."
            )
            self.ending = Ending("limit", message)
            return
        began, steps, observe = monotonic(), self._steps, self.view.observe
        try:
            while True:
                self.state = state = next(steps)
                self.index += 1
                observe(state)
                if self.scene:
                    self._place = self._steps_place()
                if self.index >= target or monotonic() > pause:
                    break
        except StopIteration as stop:
            self.ending = stop.value
        self._seconds += monotonic() - began

    def _steps_place(self) -> tuple[str, CodeType, int]:
        """Where the algorithm waits. Finding the line is slow, and left until a step is sent."""
        steps: Any = self._steps
        while steps.gi_yieldfrom is not None and hasattr(steps.gi_yieldfrom, "gi_frame"):
            steps = steps.gi_yieldfrom
        frame = steps.gi_frame
        return frame.f_globals["__name__"], frame.f_code, frame.f_lasti

    def _source(self) -> tuple[str, int | None]:
        module, code, offset = self._place
        return module, _line_at(code, offset)

    def _next_due(self) -> int:
        """Every step, until the stream is long or heavy; then ever fewer."""
        load = self._bytes / limits.STREAM_BYTES
        if self.index + 1 < limits.STREAM_STEPS and load < 1:
            return self.index + 1
        return self.index + ceil(max(2, self.index / 200) * max(1, load) ** 6)

    def _start(self) -> bytes:
        record: dict[str, Any] = {"type": "start", "spec": self.job.spec}
        if self.scene:
            record["scene"] = {"panels": self.view.panels(), "data": _shown(self.job.data)}
        return line(record)

    def _step(self) -> bytes:
        began, state, view = monotonic(), self.state, self.view
        self._thinned |= self.at is None and self.index > self._sent + 1
        words = view.caption(state)
        record: dict[str, Any] = {
            "type": "step",
            "index": self.index,
            "iteration": state.iteration,
            "phase": state.phase,
            "caption": plain(words),
            "state": state.summary(),
            "metrics": state.metrics(),
        }
        if self.scene:
            told = {"words": words, "formula": view.formula(state), "event": view.event(state)}
            record["scene"] = self._encoder.patch(view.marks(state)) | told | {"source": self._source()}
            if self.at is None and not self._thinned and (question := view.question(state)):
                record["scene"]["question"] = question.record()
        text = line(record)
        self._sent = self.index
        self._bytes += len(text)
        self._seconds += monotonic() - began
        return text

    def _end(self, ending: Ending) -> bytes:
        record = {
            "type": "end",
            "status": ending.status,
            "message": ending.message,
            "result": self.state.result(),
            "steps": self.index + 1,
            "thinned": self._thinned,
        }
        if self.scene:
            record["scene"] = {
                "iterations": self.state.iteration,
                "backdrop": Encoder().patch(self.view.backdrop(self.state)),
                "panels": self.view.panels(),
                "remedies": self.view.remedies(self.state, ending),
            }
        return line(record)


def _shown(data: Any) -> dict[str, Any] | None:
    """The points, sent once. Marks refer to them as "$data"."""
    if not isinstance(data, Dataset):
        return None
    return {
        "values": [packed(column) for column in data.points.T],
        "group": None
        if data.targets is None
        else packed(data.targets.astype(np.min_scalar_type(len(data.classes)))),
        "classes": data.classes,
        "columns": data.columns,
    }
