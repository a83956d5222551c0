"""Numbers that must never change: what old links open as, and what each preset holds."""

import json
import zlib
from pathlib import Path

import numpy as np

from mlsteps.data.source import PointSource
from mlsteps.links import read_link
from mlsteps.runner import Runner

LINKS = Path(__file__).parent / "links"
PRESETS = Path(__file__).parent / "presets"
ADD = "Run `scripts/golden` and commit the files that it adds."
_MOST_VALUES = 12


def read(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()] if path.exists() else []


def link_numbers(address):
    """A flat table of the link's step and of its run's end. Words are left out: they may be improved."""
    link = read_link(address)
    second = _run_numbers(link.versus.beside(link.spec), "end") if link.versus else {}
    return _run_numbers(link.spec, link.step) | {f"versus.{name}": value for name, value in second.items()}


def _run_numbers(spec, at):
    _, step, end = Runner(spec, scene=False, at=at).records()
    numbers = {"step": step["index"], "steps": end["steps"], "status": end["status"]}
    for part, values in (("state", step["state"]), ("metrics", step["metrics"]), ("result", end["result"])):
        for name, value in values.items():
            numbers[f"{part}.{name}"] = _pinned(value)
    return numbers


def preset_numbers(data):
    """Its first point, and checksums of its exact points and labels."""
    loaded = PointSource.model_validate(data).load()
    labels = None if loaded.targets is None else [loaded.classes[place] for place in loaded.targets]
    points = loaded.points.tolist()
    return {"rows": len(points), "first": points[0], "points": checksum(points), "labels": checksum(labels)}


def _leaves(value):
    if isinstance(value, dict):
        value = [value[name] for name in sorted(value)]
    return [leaf for item in value for leaf in _leaves(item)] if isinstance(value, list) else [value]


def _pinned(value):
    """A few values as they are; many as their count, a checksum of the words and two sums of the numbers."""
    leaves = _leaves(value)
    if len(leaves) <= _MOST_VALUES:
        return leaves
    numbers = np.array([leaf if isinstance(leaf, int | float) else 0 for leaf in leaves], float)
    words = "|".join(leaf if isinstance(leaf, str) else "" for leaf in leaves)
    # Uneven weights, so that values which change places or signs change the sum.
    weights = np.cos(np.arange(len(numbers)))
    return [len(leaves), checksum(words), float(np.abs(numbers).sum()), float(numbers @ weights)]


def checksum(value):
    return f"{zlib.crc32(json.dumps(value).encode()):08x}"
