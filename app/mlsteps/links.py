"""Reads an address into a spec. The page writes them, in `static/js/link.js`.

A typed link, such as `?data=rings&k=2`, changes a scenario or the defaults. A full link, which the page
writes, depends on neither. It begins with its version, `v=1`, and ends with `more`, so that one which
has been cut short is never taken for a whole one:

    more=no         the query is all
    more=z          `#z=...` follows: {"data": ..., "params": ...} as JSON, in zlib, in URL-safe base64
    more=too-large  the data would not fit

A second run on the same data is the option `versus`, as in `versus=dbscan;eps=0.9;seed=2`. With the first run's
algorithm, or none, it is a copy of that run with these changes. Its long values are the fragment's "versus".

Only the fragment has a checksum (zlib's), so that a person can still edit the query.
"""

import re
import zlib
from base64 import urlsafe_b64decode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import orjson

from mlsteps.comparisons import share_points
from mlsteps.core import limits
from mlsteps.core.errors import Refusal, quoted, unknown, validated
from mlsteps.registry import algorithm_named, describe, ids, outdated_by
from mlsteps.runner import At, parse_at
from mlsteps.spec import Spec, prepare

# These say how a run is shown, not what it is.
OPTIONS = ("controls", "settings", "panels", "theme", "autoplay", "loop", "present", "quiz", "versus")
_DATA_KEYS = {"data": "preset", "n": "n", "noise": "noise", "sample": "seed"}
# No parameter can have one of these names.
RESERVED = (*OPTIONS, *_DATA_KEYS, "v", "more", "scenario", "seed", "step")

_CHOICES = {
    "controls": ("none", "player", "all"),
    "theme": ("auto", "light", "dark", "contrast"),
    "autoplay": ("1", "0", "true", "false", ""),
    "quiz": ("1", "0", "once", "true", "false", ""),
}
_ADDED_BY_OTHER_SITES = ("utm_", "fbclid", "gclid", "msclkid", "mc_cid", "mc_eid")
_DAMAGED = "The link is damaged, most likely cut short when it was copied. Ask for it again."
_NEWER = "The link was made by a newer version of mlsteps than this one. Update mlsteps to open it."
_TOO_LARGE = "The data was too large for a link, so this address does not hold it. Load the data again."


@dataclass(frozen=True)
class Versus:
    """A second run, which has no data of its own."""

    algorithm: dict[str, Any]  # as `describe` has it
    params: dict[str, Any]  # with every default filled in
    seed: int

    def beside(self, first: Mapping[str, Any]) -> dict[str, Any]:
        """Its whole spec."""
        data = first.get("data") or dict(algorithm_named(first["algorithm"]).data)
        return {"algorithm": self.algorithm["id"], "seed": self.seed, "params": self.params, "data": data}


@dataclass(frozen=True)
class Link:
    spec: dict[str, Any]
    step: At
    scenario: str | None
    options: dict[str, str]
    versus: Versus | None = None


def typed_value(text: str) -> Any:
    """A value as a person types it: JSON, a list with commas, or else plain text."""
    for candidate in (text, f"[{text}]") if "," in text else (text,):
        try:
            return orjson.loads(candidate)
        except orjson.JSONDecodeError:
            pass
    return text


def typed_params(algorithm: str, given: dict[str, str]) -> dict[str, Any]:
    """Parameters from text. What the schema says is text stays text, and a lone item makes a list."""
    schema = describe(algorithm)["params"]["properties"]
    params = {}
    for name, text in given.items():
        field = schema.get(name, {})
        kinds = {option.get("type") for option in field.get("anyOf", [field])}
        value = typed_value(text)
        if kinds - {"null"} == {"string"} and not (value is None and "null" in kinds):
            value = text
        elif kinds - {"null"} == {"array"} and not isinstance(value, list | None):
            value = [typed_value(item.strip()) for item in text.split(",") if item.strip()]
        params[name] = value
    return params


def read_link(address: str) -> Link:
    """The spec is not checked here, so that a page can show a refused setting and let it be changed."""
    try:
        parts = urlsplit(address.strip())
    except ValueError:
        raise Refusal("link", _DAMAGED) from None
    # An address copied out of a page's source still has its ampersands escaped.
    pairs = parse_qsl(parts.query.replace("&amp;", "&"), keep_blank_values=True)
    query = {name: text for name, text in pairs if not name.startswith(_ADDED_BY_OTHER_SITES)}
    full = "v" in query
    packed = _rest_of_link(query.pop("v", None), query.pop("more", None), parts.fragment)

    algorithm = parts.path.rstrip("/").rpartition("/")[2]
    scenarios = {scenario["id"]: scenario["spec"] for scenario in describe(algorithm)["scenarios"]}
    options = {name: query.pop(name) for name in OPTIONS if name in query}
    check_options(algorithm, options)
    step = parse_at(query.pop("step", None), "step")
    seed = {"seed": typed_value(query.pop("seed"))} if "seed" in query else {}
    scenario = query.pop("scenario", None if full or query or packed else next(iter(scenarios)))

    base: dict[str, Any] = {"version": 1, "algorithm": algorithm, "params": {}, "data": {}}
    if not full:
        if scenario is not None and scenario not in scenarios:
            raise Refusal("scenario", unknown("scenario", scenario, scenarios))
        base = scenarios.get(scenario, base | {"data": algorithm_named(algorithm).data})
    typed = {
        name: query.pop(key) if name == "preset" else typed_value(query.pop(key))
        for key, name in _DATA_KEYS.items()
        if key in query
    }
    data = packed.get("data") or (typed if "preset" in typed else dict(base["data"]) | typed)
    params = base["params"] | packed.get("params", {}) | typed_params(algorithm, query)
    spec = base | seed | {"params": params, "data": data}
    is_scenario = scenario in scenarios and _same_run(spec, scenarios[scenario])
    versus = read_versus(options["versus"], spec, packed.get("versus")) if "versus" in options else None
    return Link(spec, step, scenario if is_scenario else None, options, versus)


def read_spec(given: Any) -> Link:
    """A spec as a file or a request has it, where the field `versus` may hold a second run."""
    if not isinstance(given, dict) or "versus" not in given:
        return Link(given, None, None, {})
    spec = {name: value for name, value in given.items() if name != "versus"}
    return Link(spec, None, None, {}, read_versus(given["versus"], dict(validated(Spec, spec, ""))))


def read_versus(given: Any, first: Mapping[str, Any], long: Mapping[str, Any] | None = None) -> Versus:
    """From a link's text and its `long` values, or from a spec without data. `first` is the other run's spec."""
    with of_the_second_run():
        asked = _typed_versus(given, first["algorithm"]) if isinstance(given, str) else given
        if not isinstance(asked, dict) or "data" in asked:
            raise Refusal(
                "", "Give only its `algorithm`, `params` and `seed`: it runs on the first run's data."
            )
        second = validated(Spec, {"algorithm": first["algorithm"], "seed": first.get("seed", 0)} | asked, "")
        algorithm = describe(second.algorithm)
        if not share_points(first["algorithm"], second.algorithm):
            others = [other for other in ids() if share_points(first["algorithm"], other)]
            raise Refusal(
                "", f"{algorithm['title']} takes another kind of data. Choose from: {', '.join(others)}."
            )
        params = second.params | dict(long or {})
        if second.algorithm == first["algorithm"]:
            own = {**first.get("params", {}), "seed": first.get("seed", 0)}
            changes = [
                name for name, value in (params | {"seed": second.seed}).items() if value != own.get(name)
            ]
            dropped = {"seed", *outdated_by(second.algorithm, changes)}
            params = {name: value for name, value in own.items() if name not in dropped} | params
        checked = validated(algorithm_named(second.algorithm).params, params, "params")
    return Versus(algorithm, checked.model_dump(), second.seed)


@contextmanager
def of_the_second_run() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        about = (
            f", {name}" if (name := refusal.field.removeprefix("params.")) not in ("", "algorithm") else ""
        )
        raise Refusal("versus", f"In the second run{about}: {refusal.message}") from None


def _typed_versus(text: str, algorithm: str) -> dict[str, Any]:
    parts = [part.strip() for part in text.split(";") if part.strip()]
    if parts and "=" not in parts[0]:
        algorithm = parts.pop(0)
    if stray := [part for part in parts if "=" not in part]:
        raise Refusal("", f"Write each setting as name=value, as in dbscan;eps=0.9. Not {quoted(stray[0])}.")
    typed = {name.strip(): value.strip() for name, _, value in (part.partition("=") for part in parts)}
    seed = {"seed": typed_value(typed.pop("seed"))} if "seed" in typed else {}
    return {"algorithm": algorithm, "params": typed_params(algorithm, typed)} | seed


def check_options(algorithm: str, options: dict[str, str]) -> None:
    """Panels depend on the parameters, so a name that is not among them is passed over by the page."""
    for name, choices in _CHOICES.items():
        if options.get(name, choices[0]) not in choices:
            raise Refusal(name, unknown(f"value of `{name}` called", options[name], filter(None, choices)))
    settings = describe(algorithm)["params"]["properties"]
    if "versus" in options:
        with of_the_second_run():
            second = describe(_typed_versus(options["versus"], algorithm)["algorithm"])
        settings = settings | second["params"]["properties"]
    for name in filter(None, options.get("settings", "").split(",")):
        if name not in settings:
            raise Refusal("settings", unknown("setting", name, settings))
    if "loop" in options:
        steps = re.fullmatch(r"([0-9]{1,15})-([0-9]{1,15}|end)", options["loop"])
        if not steps or (steps[2] != "end" and int(steps[1]) >= int(steps[2])):
            message = (
                f"Give `loop` a rising range of steps, such as 2-8 or 0-end; not {quoted(options['loop'])}."
            )
            raise Refusal("loop", message)


def _same_run(spec: dict[str, Any], other: dict[str, Any]) -> bool:
    try:
        return spec == other or prepare(spec).spec == prepare(other).spec
    except Refusal:
        return False


def _rest_of_link(version: str | None, more: str | None, fragment: str) -> dict[str, Any]:
    """What the fragment holds, given that the link is whole and of this version."""
    if version not in (None, "1"):
        raise Refusal("link", _NEWER if re.fullmatch("[1-9][0-9]*", version) else _DAMAGED)
    if more == "too-large":
        raise Refusal("link", _TOO_LARGE)
    if fragment.startswith("z="):
        return _unpack(fragment[2:])
    if more == "no" or (version is None and more is None):
        return {}
    raise Refusal("link", _DAMAGED)


def _unpack(text: str) -> dict[str, Any]:
    inflater = zlib.decompressobj()
    try:
        packed = orjson.loads(inflater.decompress(urlsafe_b64decode(text + "=="), limits.BODY_BYTES))
    except (zlib.error, ValueError):
        raise Refusal("link", _DAMAGED) from None
    whole = inflater.eof and isinstance(packed, dict) and packed.keys() <= {"data", "params", "versus"}
    if not whole or not all(isinstance(part, dict) for part in packed.values()):
        raise Refusal("link", _DAMAGED)
    return dict(packed)
