"""Reads an address into a spec. The page writes them, in `static/js/link.js`.

The query holds what a person can type. The fragment, `#z=...`, holds what is too long for that:
{"data": ..., "params": ...} as JSON, raw-deflated, in URL-safe base64. `more=z` in the query says
that there must be one, so that a link which has lost it is not taken for a whole one.
"""

import binascii
import zlib
from base64 import urlsafe_b64decode
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import orjson

from mlsteps.core import limits
from mlsteps.core.errors import Refusal, unknown
from mlsteps.registry import algorithm_named, describe
from mlsteps.runner import At, parse_at
from mlsteps.spec import parse_json

# These say how a run is shown, not what it is.
OPTIONS = ("controls", "settings", "panels", "theme", "autoplay", "loop", "present", "quiz", "versus")
_DATA_KEYS = {"data": "preset", "n": "n", "noise": "noise", "sample": "seed"}
_ADDED_BY_OTHER_SITES = ("utm_", "fbclid", "gclid")
_DAMAGED = "The link is damaged, most likely cut short when it was copied. Ask for it again."


@dataclass(frozen=True)
class Link:
    spec: dict[str, Any]
    step: At
    scenario: str | None
    options: dict[str, str]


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
    """An address that names no data and no parameter opens the algorithm's first scenario."""
    try:
        parts = urlsplit(address.strip())
    except ValueError:
        raise Refusal("link", _DAMAGED) from None
    algorithm = parts.path.rstrip("/").rpartition("/")[2]
    scenarios = {scenario["id"]: scenario["spec"] for scenario in describe(algorithm)["scenarios"]}
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    query = {name: text for name, text in pairs if not name.startswith(_ADDED_BY_OTHER_SITES)}
    options = {name: query.pop(name) for name in OPTIONS if name in query}
    step = parse_at(query.pop("step", None), "step")
    top = {
        name: typed_value(query.pop(key))
        for key, name in (("v", "version"), ("seed", "seed"))
        if key in query
    }
    has_fragment = query.pop("more", None) is not None or parts.fragment.startswith("z=")
    packed = _unpack(parts.fragment[2:]) if has_fragment else {}
    scenario = query.pop("scenario", None if query or packed else next(iter(scenarios)))
    if scenario is not None and scenario not in scenarios:
        raise Refusal("scenario", unknown("scenario", scenario, scenarios))
    base = scenarios.get(
        scenario, {"algorithm": algorithm, "params": {}, "data": algorithm_named(algorithm).data}
    )

    typed = {name: typed_value(query.pop(key)) for key, name in _DATA_KEYS.items() if key in query}
    data = packed.get("data") or (typed if "preset" in typed else dict(base["data"]) | typed)
    params = base["params"] | packed.get("params", {}) | typed_params(algorithm, query)
    return Link(base | top | {"params": params, "data": data}, step, scenario, options)


def _unpack(text: str) -> dict[str, Any]:
    inflater = zlib.decompressobj(wbits=-15)
    try:
        raw = inflater.decompress(urlsafe_b64decode(text + "=" * (-len(text) % 4)), limits.BODY_BYTES)
    except (binascii.Error, zlib.error, ValueError):
        raise Refusal("link", _DAMAGED) from None
    packed = parse_json(raw, "link") if inflater.eof else None
    if not isinstance(packed, dict) or not all(isinstance(part, dict) for part in packed.values()):
        raise Refusal("link", _DAMAGED)
    return packed
