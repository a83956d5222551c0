"""What a lesson's page is given: by the server, or in one file with every run recorded."""

from dataclasses import asdict
from typing import Any

from mlsteps.core.errors import Refusal
from mlsteps.export.figure import MOST_BYTES
from mlsteps.export.packer import pack
from mlsteps.export.recording import Recording
from mlsteps.lessons.lesson import Lesson
from mlsteps.registry import describe
from mlsteps.runner import line


def boot_of(lesson: Lesson) -> dict[str, Any]:
    figures = lesson.figures.values()
    return {
        "algorithms": {figure.spec["algorithm"]: describe(figure.spec["algorithm"]) for figure in figures},
        "figures": {
            figure.name: {
                "spec": figure.spec,
                "step": figure.step,
                "options": figure.options,
                "versus": figure.versus and asdict(figure.versus),
            }
            for figure in figures
        },
        "variants": [{"seed": spec["seed"], "params": spec["params"]} for _, spec in lesson.variants],
    }


def exported(lesson: Lesson) -> str:
    recordings: dict[bytes, Recording] = {}

    def recorded(spec: dict[str, Any]) -> dict[str, Any]:
        """The spec by which the page asks for this run."""
        if (key := line(spec)) not in recordings:
            recordings[key] = Recording(spec)
            for _ in recordings[key].slices():
                if sum(len(recording.stream) for recording in recordings.values()) > MOST_BYTES:
                    message = "Its runs are too large for one file. Use fewer figures, points or iterations."
                    raise Refusal(lesson.file, message)
        return recordings[key].spec

    boot = boot_of(lesson)
    for name, figure in lesson.figures.items():
        boot["figures"][name]["spec"] = recorded(figure.spec)
        if figure.versus:
            recorded(figure.versus.beside(figure.spec))
    for _, spec in lesson.variants:
        recorded(spec)
    return pack("lesson-exported.html", "lesson", boot, recordings.values(), lesson=lesson)
