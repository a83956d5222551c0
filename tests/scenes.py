"""Replays a stream's patches, written from the format's description and apart from the page's code."""

from base64 import b64decode

import numpy as np


def unpacked(value):
    if isinstance(value, dict) and "dtype" in value:
        values = np.frombuffer(b64decode(value["bytes"]), value["dtype"]).tolist()
        return [item if np.isfinite(item) else None for item in values]
    return value


def replay(steps):
    """The marks that show after these steps, in order."""
    marks, order = {}, []
    for step in steps:
        order = step["scene"].get("order", order)
        for key, changes in step["scene"]["marks"].items():
            mark = marks.setdefault(key, {})
            for name, change in changes.items():
                if change is None:
                    mark.pop(name, None)
                elif isinstance(change, dict) and "append" in change:
                    mark[name] = mark[name] + unpacked(change["append"])
                elif isinstance(change, dict) and "put" in change:
                    mark[name] = list(mark[name])
                    for at, value in zip(unpacked(change["at"]), unpacked(change["put"]), strict=True):
                        mark[name][at] = value
                else:
                    mark[name] = unpacked(change)
    return [(key, marks[key]) for key in order]
