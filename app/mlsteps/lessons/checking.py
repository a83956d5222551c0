"""Runs every figure of a lesson, and holds each quoted number to its run."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from mlsteps.core.errors import Refusal, quoted, unknown
from mlsteps.lessons.faults import Fault
from mlsteps.lessons.lesson import Lesson
from mlsteps.lessons.quotes import numbers_in
from mlsteps.links import typed_value
from mlsteps.runner import At, Runner, line
from mlsteps.spec import parse_json

_WORDS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SENTENCES = ("caption", "message")
_ALGEBRA = ("0", "1", "2")  # as in i = 1 and x²


def check(lesson: Lesson, strict: bool = False) -> list[Fault]:
    """Every fault of the lesson. `strict` adds one for each number that is tied to nothing."""
    found = [*_failed_runs(lesson), *_misquotes(lesson), *(_untied(lesson) if strict else ())]
    return sorted([*lesson.faults, *(Fault(lesson.file, *fault) for fault in found)])


def _failed_runs(lesson: Lesson) -> Iterator[tuple[int, str]]:
    for figure in lesson.figures.values():
        asks, ends = False, []
        for spec in (figure.spec, *([figure.versus.beside(figure.spec)] if figure.versus else [])):
            for record in Runner(spec).records():
                asks |= "question" in record.get("scene", {}) and not figure.versus
            ends.append(record)
        end = max(ends, key=lambda end: (end["status"] == "error", end["steps"]))
        if not asks and figure.options.get("quiz", "0") not in ("0", "false"):
            yield figure.line, "quiz: This figure has nothing to predict. Write a `question` block instead."
        if end["status"] == "error":
            yield figure.line, end["message"]
        elif isinstance(figure.step, int) and figure.step >= end["steps"]:
            yield (
                figure.line,
                f"step: The run's last step is {end['steps'] - 1}, so it has no step {figure.step}.",
            )


def _misquotes(lesson: Lesson) -> Iterator[tuple[int, str]]:
    facts = lru_cache(8)(lambda spec, at: _facts(parse_json(spec), at))  # neighbours quote the same moment
    for quote in lesson.quotes:
        if quote.tie is None:
            continue
        try:
            value = _part(facts(line(quote.tie.spec), quote.tie.step), quote.tie.value or "")
        except Refusal as refusal:
            yield quote.line, refusal.message
            continue
        if not _agrees(quote.text, value, quote.tie.value in _SENTENCES):
            said = repr(value) if isinstance(value, str) else quoted(value)
            yield quote.line, f"The prose says {quote.text}, but the run's {quote.tie.value} is {said}."


def _untied(lesson: Lesson) -> Iterator[tuple[int, str]]:
    """A formula cannot hold a link, so it may repeat a number that is quoted in its own section."""
    known = {(quote.section, text.lstrip("-−")) for quote in lesson.quotes for text in numbers_in(quote.text)}
    for number in lesson.loose:
        size = number.text.lstrip("-−")
        if not (number.in_maths and (size in _ALGEBRA or (number.section, size) in known)):
            ways = f"[{number.text}](#figure:value@step), or [{number.text}](#) if no run gives it"
            yield number.line, f"{number.text} is tied to nothing. Write {ways}."


def _facts(spec: dict[str, Any], at: At) -> dict[str, Any]:
    """What can be quoted of a step. The result is that of the whole run, so only the end has it."""
    runner = Runner(spec, scene=False, at="end" if at is None else at)
    _, step, end = runner.records()
    if isinstance(at, int) and step["index"] != at:
        raise Refusal("step", f"The run's last step is {step['index']}, so it has no step {at}.")
    data = runner.job.data
    facts = spec["params"] | step["metrics"] | step["state"]
    if not isinstance(at, int):
        facts |= end["result"] | {"status": end["status"], "message": end["message"]}
    facts |= {name: step[name] for name in ("index", "iteration", "phase", "caption")}
    if hasattr(data, "points"):
        facts |= {"n": len(data), "points": data.points.tolist()}
    return dict(facts | {"params": spec["params"], "seed": spec["seed"]})


def _part(value: Any, path: str) -> Any:
    for part in path.split("."):
        if isinstance(value, dict):
            if part not in value:
                raise Refusal("value", unknown("value", part, value))
            value = value[part]
        elif not isinstance(value, list):
            raise Refusal("value", f"{quoted(value)} has no part {quoted(part)}.")
        elif re.fullmatch(r"-?[0-9]{1,9}", part) and -len(value) <= int(part) < len(value):
            value = value[int(part)]
        elif part.partition("=")[0] == "count":
            wanted = part.partition("=")[2]
            value = sum(not wanted or item in (wanted, typed_value(wanted)) for item in value)
        elif part in ("min", "max", "sum") and value and all(isinstance(item, int | float) for item in value):
            value = min(value) if part == "min" else max(value) if part == "max" else sum(value)
        else:
            ways = f"a place from 0 to {len(value) - 1}, count, count=VALUE, min, max or sum"
            raise Refusal("value", f"After a list comes {ways}; not {quoted(part)}.")
    return value


def _agrees(text: str, value: Any, sentence: bool) -> bool:
    """To the digits that the text shows."""
    numbers = [number.replace("−", "-") for number in numbers_in(text)]
    if sentence and numbers:
        return set(numbers) <= {number.replace("−", "-") for number in numbers_in(value)}
    if isinstance(value, str):
        return text.lower() in value.lower() if sentence else text.lower() == value.lower()
    numbers = numbers or [str(_WORDS.index(word)) for word in text.lower().split() if word in _WORDS]
    values = value if isinstance(value, list) else [value]
    scale = 100 if "%" in text else 1
    return len(numbers) == len(values) and all(
        isinstance(exact, int | float) and _rounds_to(exact * scale, number.replace(",", ""))
        for exact, number in zip(values, numbers, strict=True)
    )


def _rounds_to(exact: float, number: str) -> bool:
    digits, _, power = number.partition("e")
    unit = float(f"1e{int(power or 0) - len(digits.partition('.')[2])}")
    return abs(exact - float(number)) <= 0.5 * unit * (1 + 1e-9)
