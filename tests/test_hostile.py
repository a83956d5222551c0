"""Generated requests against our own API: no 500, no fault in a run, and nothing but strict JSON."""

import json

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st

from mlsteps import Refusal
from mlsteps.core import limits
from mlsteps.registry import describe, ids
from mlsteps.runner import Runner
from tests.support import Stream, strict_json


@pytest.fixture(scope="module")
def description(server):
    return schemathesis.openapi.from_url(f"{server}/openapi.json")


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@settings(max_examples=150)
@given(data=st.data())
def test_no_request_of_the_apis_own_description_breaks_it(description, mode, data):
    case = data.draw(description.as_strategy(generation_mode=mode))
    reply = case.call(timeout=120)
    assert reply.status_code < 500
    if "json" in reply.headers.get("content-type", [""])[0]:
        for line in reply.content.splitlines():
            strict_json(line)


EDGES = [0, 1, 2, 3, 7, 50, -1, 0.5, 0.999999, 1e-300, 1e-9, 1e9, 1e100, -1e100]


def values(schema, definitions):
    """Values that the schema allows, and above all its edges."""
    if "$ref" in schema:
        return values(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return st.one_of([values(option, definitions) for option in schema["anyOf"]])
    if "enum" in schema or "const" in schema:
        return st.sampled_from(schema.get("enum") or [schema["const"]])
    kind = schema.get("type")
    if kind in ("integer", "number"):
        bounds = [schema[name] for name in ("minimum", "maximum") if name in schema]
        inside = [
            edge for edge in EDGES if schema.get("minimum", edge) <= edge <= schema.get("maximum", edge)
        ]
        return st.sampled_from(
            bounds + [edge for edge in inside if kind == "number" or isinstance(edge, int)]
        )
    if kind == "array":
        least = schema.get("minItems", 0)
        return st.lists(
            values(schema.get("items", {}), definitions),
            min_size=least,
            max_size=min(schema.get("maxItems", 4), least + 4),
        )
    return {"boolean": st.booleans(), "string": st.text(max_size=5)}.get(kind, st.none())


@pytest.mark.parametrize("name", ids())
@settings(max_examples=60)
@given(data=st.data())
def test_any_settings_run_or_are_refused(name, data):
    described = describe(name)
    fields, definitions = described["params"]["properties"], described["params"].get("$defs", {})
    changed = data.draw(st.lists(st.sampled_from(list(fields)), max_size=3, unique=True))
    spec = data.draw(st.sampled_from([scenario["spec"] for scenario in described["scenarios"]]))
    spec = spec | {
        "params": spec["params"] | {field: data.draw(values(fields[field], definitions)) for field in changed}
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "SECONDS", 0.05)
        try:
            runner = Runner(json.loads(json.dumps(spec)), at=data.draw(st.sampled_from([None, "end"])))
        except Refusal as refusal:
            assert refusal.message
        else:
            assert Stream.of(b"".join(runner.chunks())).status != "error"


def test_every_page_has_the_strict_policy(client):
    for path in ["/", "/docs", "/play/kmeans", "/embed/kmeans", "/lessons/k-means", "/play/absent"]:
        policy = client.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
