"""Reads a block marked `mlsteps`: a link, a spec or an algorithm's name, then lines of `name: value`."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from mlsteps.core.errors import Refusal, quoted, unknown, validated
from mlsteps.data.source import PointSource
from mlsteps.lessons.faults import Misread
from mlsteps.lessons.folder import Folder
from mlsteps.links import (
    OPTIONS,
    Link,
    Versus,
    check_options,
    of_the_second_run,
    read_link,
    read_spec,
    read_versus,
    typed_params,
    typed_value,
)
from mlsteps.registry import algorithm_named, describe
from mlsteps.runner import At, Runner, parse_at
from mlsteps.spec import Spec

NAME = r"[A-Za-z][\w-]*"
_ENTRY = re.compile(r"(\w+)\s*:(?!//)(.*)")
_SHOWN = tuple(name for name in OPTIONS if name not in ("theme", "present", "versus"))
_COLUMNS = ("x", "y", "columns", "label")
_READING = ("sheet", "encoding", "separator", "header", "decimal", "dates", "time")
_PRESET = ("data", "n", "noise", "sample")
_OWN = ("name", "caption", "step", "versus", "file", *_SHOWN, *_COLUMNS, *_READING)


@dataclass(frozen=True)
class Figure:
    name: str
    line: int
    spec: dict[str, Any]  # with every default filled in
    step: At
    options: dict[str, str]  # as a link has them
    versus: Versus | None
    caption: str
    caption_line: int
    notes: list[str]  # on how its file was read


def read_figure(text: str, line: int, name: str, folder: Folder) -> Figure:
    """`name` is for a figure that gives itself none."""
    start, entries, lines = _entries(text)
    own = {key: entries.pop(key) for key in _OWN if key in entries}
    try:
        link = _opening(start, entries, plain="file" not in own)
        spec, step, options = dict(link.spec), link.step, dict(link.options)
        notes = _load_file(spec, own, folder)
        options |= {key: own[key] for key in _SHOWN if key in own}
        options |= {key: _names(options[key]) for key in ("settings", "panels") if key in options}
        step = parse_at(own["step"], "step") if "step" in own else step
        runners = [runner := Runner(spec)]
        versus = read_versus(own["versus"], runner.job.spec) if "versus" in own else link.versus
        if versus:
            with of_the_second_run():
                runners.append(Runner(versus.beside(runner.job.spec)))
        check_options(spec["algorithm"], options)
        panels = dict.fromkeys(panel.id for each in runners for panel in each.view.panels())
        for panel in filter(None, _names(own.get("panels", "")).split(",")):
            if panel not in panels:
                raise Refusal("panels", unknown("panel", panel, panels))
        if not re.fullmatch(NAME, name := own.get("name", name)):
            raise Refusal("name", "A name is a letter, then letters, digits or hyphens, such as first-try.")
    except Refusal as refusal:
        part, _, rest = refusal.field.partition(".")
        named = [key for key in _COLUMNS if own.get(key) and f"column {own[key]!r}" in refusal.message]
        about = [*named, rest.partition(".")[0], part, *(("file",) if part in ("data", *_COLUMNS) else ())]
        raise Misread(
            next((lines[key] for key in about if key in lines), int(bool(text))), str(refusal)
        ) from None
    shown = {key: value for key, value in options.items() if key in _SHOWN}
    caption_line = line + lines.get("caption", 0)
    return Figure(
        name, line, runner.job.spec, step, shown, versus, own.get("caption", ""), caption_line, notes
    )


def changed(spec: dict[str, Any], entries: dict[str, str]) -> dict[str, Any]:
    """The spec with another seed or other parameters, given as text."""
    typed = dict(entries)
    seed = {"seed": typed_value(typed.pop("seed"))} if "seed" in typed else {}
    return spec | seed | {"params": spec.get("params", {}) | typed_params(spec["algorithm"], typed)}


def _entries(text: str) -> tuple[dict[str, Any] | str | None, dict[str, str], dict[str, int]]:
    """The block's spec or link, if it has one; its entries; and the line of each."""
    start: dict[str, Any] | str | None = None
    entries: dict[str, str] = {}
    lines: dict[str, int] = {}
    rows, number, last = text.split("\n"), 0, ""
    while number < len(rows):
        row, number = rows[number].strip(), number + 1
        if not row or row.startswith("#"):
            continue
        if last == "caption" and rows[number - 1][0].isspace():
            entries[last] += f"\n{row}"
        elif entry := _ENTRY.fullmatch(row):
            if (last := entry[1]) in entries:
                raise Misread(number, f"`{last}` is given twice. Keep one.")
            entries[last], lines[last] = _unwrapped(entry[2].strip()), number
        elif start is None and row.startswith("{"):
            first = number
            start, number = _json("\n".join(rows[first - 1 :]), first)
            # An entry may also sit inside the spec, beside "algorithm".
            for key in start.keys() & set(_OWN) - {"versus"}:
                entries[key], lines[key] = _as_text(start.pop(key)), first
        elif start is None and re.match(r"(\S*/)?(play|embed)/\S+$", row.strip("<>")):
            start, lines["link"] = row.strip("<>"), number
        else:
            raise Misread(number, f"Write `name: value`, one link or one JSON spec; not {quoted(row)}.")
    if start is None and "link" in entries:
        start = entries.pop("link")
    return start, entries, lines


def _unwrapped(value: str) -> str:
    """Without the quotes that someone used to YAML puts round it."""
    return inner[2] if (inner := re.fullmatch(r"""(["'])((?:(?!\1).)*)\1""", value)) else value


def _json(text: str, first: int) -> tuple[dict[str, Any], int]:
    """The object that the text begins with, and the line on which it ends."""
    text = text.lstrip()
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        raise Misread(first + error.lineno - 1, f"This is not JSON: {error.msg.lower()}.") from None
    except (RecursionError, ValueError):
        raise Misread(first, "This JSON is nested too deeply, or has a number that is too long.") from None
    last = first + text.count("\n", 0, end)
    if text[end:].partition("\n")[0].strip():
        raise Misread(last, "The spec ends on this line, but more follows it. Check its brackets.")
    return value, last


def _names(text: str) -> str:
    """A list of names as a link has it."""
    return ",".join(re.findall(r"[\w-]+", text))


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


def _opening(start: dict[str, Any] | str | None, entries: dict[str, str], plain: bool) -> Link:
    """What the block runs, before any file. A `plain` block with no entries is the first scenario."""
    if start is not None and (clash := entries.keys() & {"algorithm", "scenario", *_PRESET}):
        raise Refusal(min(clash), "The block's link or spec already says this. Change it there.")
    if start is not None:
        link = read_link(start) if isinstance(start, str) else read_spec(start)
        return replace(link, spec=changed(dict(validated(Spec, link.spec, "")), entries))
    if "algorithm" not in entries:
        raise Refusal(
            "algorithm", "Say what to run: a link, a JSON spec, or a line such as `algorithm: kmeans`."
        )
    algorithm = describe(entries.pop("algorithm"))
    known = [*algorithm["params"]["properties"], "scenario", "seed", *_PRESET, *_OWN]
    for key in entries:
        if key not in known:
            raise Refusal(key, unknown("entry", key, known))
    if not plain and (clash := entries.keys() & set(_PRESET)):
        raise Refusal(min(clash), "This is for a preset, and the block has a `file`. Keep one of the two.")
    if not plain and not entries:
        return read_spec({"algorithm": algorithm["id"]})
    return read_link(f"/play/{algorithm['id']}?{urlencode(entries)}")


def _load_file(spec: dict[str, Any], own: dict[str, str], folder: Folder) -> list[str]:
    """Puts the block's file into the spec, and gives the notes on how it was read."""
    if "file" not in own:
        if stray := own.keys() & {*_COLUMNS, *_READING}:
            raise Refusal(min(stray), "This is about a data file. Add a line such as `file: sales.csv`.")
        return []
    from mlsteps.data.tables import Options, read_points

    needs = algorithm_named(spec["algorithm"])
    if not issubclass(needs.source, PointSource):
        raise Refusal("file", f"{needs.title} does not take a table of points. Leave the file out.")
    columns = [own.get("x"), own.get("y")] if own.keys() & {"x", "y"} else []
    columns += [column.strip() for column in own.get("columns", "").split(",") if column.strip()]
    reading = {key: typed_value(own[key]) if key == "header" else own[key] for key in _READING if key in own}
    content = folder.read(own["file"])
    selection = read_points(content, needs, columns, own.get("label"), validated(Options, reading, ""))
    spec["data"] = selection.data
    notes = selection.notes
    if not columns or None in columns or ("label" not in own and selection.label):
        classes = f", with classes from {selection.label!r}" if selection.label else ""
        notes = [f"Using {', '.join(map(repr, selection.data['columns']))}{classes}.", *notes]
    return notes
