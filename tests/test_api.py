"""The HTTP contract."""

import json

import httpx
import pytest

from mlsteps.core import limits
from tests.support import Stream

KMEANS = {"algorithm": "kmeans"}
LONG = {
    "algorithm": "gradient-descent",
    "params": {"tolerance": 0, "max_iterations": 4000, "learning_rate": 0.001},
}


def with_data(**data):
    return KMEANS | {"data": data}


def test_the_list_has_schemas_presets_and_scenarios(client):
    listed = {algorithm["id"]: algorithm for algorithm in client.get("/api/algorithms").json()}
    kmeans = listed["kmeans"]
    assert kmeans["params"]["properties"]["k"]["default"] == 3
    assert "rings" in [preset["id"] for preset in kmeans["datasets"]]
    assert {"id", "title", "spec"} <= set(kmeans["scenarios"][0])


def test_a_run_is_json_lines_with_every_default_filled_in(api):
    reply = api.post(KMEANS)
    assert reply.headers["content-type"] == "application/jsonl"
    assert reply.headers["x-accel-buffering"] == "no"
    spec = Stream.of(reply.content).start["spec"]
    assert spec["data"] == {"preset": "blobs", "n": 300, "noise": 0.2, "seed": 0}
    assert (spec["version"], spec["seed"], spec["params"]["init"]) == (1, 0, "kmeans++")


def test_the_first_step_comes_before_the_run_is_over(client):
    endless = LONG | {
        "params": LONG["params"] | {"max_iterations": 100_000},
        "data": {"preset": "line", "n": 100_000},
    }
    with client.stream("POST", "/api/run?scene=false", json=endless) as reply:
        first = next(reply.iter_text())
    assert '"index":0' in first
    assert '"type":"end"' not in first


def test_a_long_run_is_thinned_and_any_step_can_still_be_had(api):
    run = api.stream(LONG, scene=False)
    indices = [step["index"] for step in run.steps]
    assert indices[: limits.STREAM_STEPS] == list(range(limits.STREAM_STEPS))
    assert (indices[-1], run.end["steps"], run.end["thinned"]) == (12_000, 12_001, True)
    assert len(indices) < 5500
    missing = min(set(range(12_000)) - set(indices))
    one = api.stream(LONG, at=missing)
    assert [step["index"] for step in one.steps] == [missing]
    assert one.result == run.result


def test_a_step_past_the_end_is_the_last(api):
    assert api.stream(KMEANS, at=10_000).steps == api.stream(KMEANS, at="end").steps


def test_the_seed_changes_the_start_and_keeps_the_points(api):
    one, other = (api.stream(KMEANS | {"seed": seed}, at=0) for seed in (1, 2))
    assert one.start["scene"]["data"] == other.start["scene"]["data"]
    assert one.steps[0]["state"] != other.steps[0]["state"]


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        ([], "spec: This should be a JSON object"),
        ({}, "algorithm: This is required"),
        ({"algorithm": "k-means"}, "Did you mean 'kmeans'?"),
        (KMEANS | {"version": 2}, "version:"),
        (KMEANS | {"parms": {}}, "Did you mean 'params'?"),
        (KMEANS | {"seed": -1}, "seed:"),
        (KMEANS | {"params": {"clusters": 3}}, "params.clusters: There is no parameter"),
        (KMEANS | {"params": {"k": 0}}, "params.k: Input should be greater than or equal to 1"),
        (KMEANS | {"params": {"k": 2.5}}, "params.k:"),
        (KMEANS | {"params": {"k": True}}, "params.k:"),
        (KMEANS | {"params": {"max_iterations": 100_001}}, "100000"),
        (KMEANS | {"params": {"centres": [[1e101, 0]]}}, "at most 1e+100"),
        ({"algorithm": "gradient-descent", "params": {"learning_rate": "inf"}}, "finite"),
        (with_data(points=[[float("nan"), 1]]), "not strict JSON"),
        (with_data(points=[[1, 2], [3, None]]), "data.points.1: None is not a number"),
        (with_data(points=[[1, 2], [3, "4"]]), "data.points.1: '4' is not a number"),
        (with_data(points=[[1, 2], [3]]), "data.points.1: This point has 1 number"),
        (with_data(points=[1, 2]), "data.points.0: A point is a list"),
        (with_data(points=[[1, 2, 3]]), "needs 2 numbers a point, not 3"),
        (with_data(points=[[1e101, 2]]), "at most 1e+100"),
        (with_data(points=[[0, 0]] * 100_001), "the limit is 100,000"),
        (with_data(points=[[1, 2]], labels=["a", "b"]), "data.labels: Give one label a point"),
        (with_data(points=[[1, 2]], labels=[0.5]), "data.labels: A label is a whole number or text"),
        (with_data(points=[[1, 2]], columns=["a"]), "data.columns"),
        (with_data(points=[[1, 2]], preset="blobs"), "either"),
        (with_data(points=[]), "no points yet"),
        (with_data(preset="ring"), "Did you mean 'rings'?"),
        (with_data(preset="blobs", n=100_001), "data.n"),
        (with_data(preset="and", n=10), "fixed table"),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, spec, said):
    assert said in api.refusal(spec)


@pytest.mark.parametrize("query", [{"at": "-1"}, {"at": "last"}, {"at": "²"}, {"scene": "maybe"}])
def test_a_bad_query_is_refused(api, query):
    assert api.refusal(KMEANS, **query).startswith(next(iter(query)))


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff\xfe", b'{"algorithm": "kmeans", "seed": 1e999}', b"[" * 5000]
)
def test_what_is_not_json_is_refused(client, body):
    reply = client.post("/api/run", content=body)
    assert reply.status_code == 422
    assert "JSON" in reply.json()["detail"]


def test_a_body_past_the_limit_is_refused(server):
    body = json.dumps(KMEANS).ljust(limits.BODY_BYTES + 1)
    reply = httpx.post(f"{server}/api/run", content=body)
    assert reply.status_code == 413
    assert "16 MB" in reply.json()["detail"]


def test_an_unknown_page_is_a_404_that_keeps_the_name_as_text(client):
    reply = client.get("/play/<b>x")
    assert reply.status_code == 404
    assert "<b>" not in reply.text


def test_a_static_file_is_compressed_and_can_be_revalidated(client):
    reply = client.get("/static/js/boot.js")
    assert (reply.headers["content-encoding"], reply.headers["content-type"]) == (
        "gzip",
        "text/javascript; charset=utf-8",
    )
    assert (
        client.get("/static/js/boot.js", headers={"if-none-match": reply.headers["etag"]}).status_code == 304
    )
    assert client.get("/static/%2e%2e/pyproject.toml").status_code == 404


def test_a_run_is_compressed_for_another_machine_only(client):
    near, far = (
        client.post("/api/run", json=KMEANS, headers=headers)
        for headers in ({}, {"x-forwarded-for": "192.0.2.1"})
    )
    assert (near.headers.get("content-encoding"), far.headers["content-encoding"]) == (None, "gzip")
    assert near.content == far.content
