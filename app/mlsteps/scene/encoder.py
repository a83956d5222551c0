"""Whole scenes in, patches out. `static/js/run/patch.js` applies them.

A patch is {"marks": {"panel/key": {channel: change}}, "order": [the keys shown]}, less what is unchanged.
A change is a value, null (the channel is gone), {"dtype", "bytes"} (an array in base64),
{"append": values} or {"at": indices, "put": values}.
"""

from base64 import b64encode
from itertools import compress
from operator import is_not
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlsteps.scene.marks import Mark
from mlsteps.scene.view import Scene

_SHORT = 24  # up to this many values, a JSON list is as light as base64
_COPIED = 2000  # up to this many, comparing copies is the quickest way to find no change
_NUMPY = (np.ndarray, np.generic)
_BITS = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}  # as these, NaN equals itself


def packed(array: NDArray[Any]) -> Any:
    """An array as the page reads it, flat. JavaScript has no use for 64-bit integers or booleans."""
    if array.dtype.kind == "b":
        array = array.view(np.uint8)
    if array.size <= _SHORT:
        return array.ravel().tolist()
    if array.dtype.kind in "iu" and array.itemsize == 8:
        array = array.astype(np.int32)
    return {"dtype": array.dtype.str[1:], "bytes": b64encode(array.tobytes()).decode()}


def _difference(old: Any, new: NDArray[Any]) -> Any:
    """The change from `old` to `new`, or None if there is none."""
    if not isinstance(old, np.ndarray) or old.dtype != new.dtype or not 0 < old.size <= new.size:
        return packed(new)
    if old.size < new.size:
        flat = new.ravel()
        grown = old.tobytes() == flat[: old.size].tobytes()
        return {"append": packed(flat[old.size :])} if grown else packed(new)
    if new.size <= _COPIED and old.tobytes() == new.tobytes():
        return None
    if new.size <= _SHORT:
        return packed(new)
    bits, flat = _BITS[new.itemsize], new.ravel()
    (at,) = (old.ravel().view(bits) != flat.view(bits)).nonzero()
    if not at.size:
        return None
    sparse = at.size * (4 + new.itemsize) < new.nbytes
    return {"at": packed(at), "put": packed(flat[at])} if sparse else packed(new)


class Encoder:
    """Remembers what the page has, marks that are out of sight included."""

    def __init__(self) -> None:
        self._marks: dict[str, Mark] = {}
        self._channels: dict[str, dict[str, Any]] = {}
        self._order: list[str] | None = None

    def patch(self, scene: Scene) -> dict[str, Any]:
        order, changed = [], {}
        for panel, marks in scene.items():
            for mark in marks:
                key = f"{panel}/{mark.key}"
                order.append(key)
                if self._marks.get(key) is not mark and (changes := self._changes(key, mark)):
                    changed[key] = changes
        patch: dict[str, Any] = {"marks": changed}
        if order != self._order:
            patch["order"] = self._order = order
        return patch

    def _changes(self, key: str, mark: Mark) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        channels = vars(mark)
        if type(self._marks.get(key)) is not type(mark):
            changes = dict.fromkeys(
                name for name, old in self._channels.get(key, {}).items() if old is not None
            )
            changes.pop("key", None)
            changes["type"] = type(mark).__name__.lower()
            self._channels[key] = dict.fromkeys(channels) | {"key": mark.key}
        self._marks[key] = mark
        held = self._channels[key]
        # Most channels are the very object that they were, and marks of one type list theirs in one order.
        for name in compress(channels, map(is_not, channels.values(), held.values())):
            value, old = channels[name], held[name]
            if isinstance(value, np.ndarray):
                if (change := _difference(old, value)) is not None:
                    changes[name] = change
                    held[name] = value.copy() if value.flags.writeable else value
            elif isinstance(old, _NUMPY) or isinstance(value, _NUMPY) or value != old:
                changes[name] = held[name] = value
        return changes
