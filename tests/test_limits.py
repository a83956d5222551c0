"""Each stated limit, on one server whose memory and processor time are capped."""

import io
import json
import sys
import zipfile

import httpx
import pytest

from tests.support import ENVIRONMENT, serving

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


def cap():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.fixture(scope="module")
def capped():
    environment = ENVIRONMENT | {"OPENBLAS_NUM_THREADS": "1"}
    with (
        serving(preexec_fn=cap, env=environment) as address,
        httpx.Client(base_url=address, timeout=120) as client,
    ):
        yield client


def spec(algorithm="kmeans", params=None, **data):
    return json.dumps({"algorithm": algorithm, "params": params or {}} | ({"data": data} if data else {}))


def swollen_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet1.xml", bytes(101 * 2**20))
    return file.getvalue()


BEYOND = {
    "body": ("run", lambda: spec().ljust(17 * 2**20), "16 MB"),
    "file": ("tables", lambda: "1,2\n" * (5 * 2**20), "16 MB"),
    "workbook": ("tables", swollen_workbook, "100 MB"),
    "points": ("run", lambda: spec(points=[[0, 0]] * 2_000_000), "100,000"),
    "preset": ("run", lambda: spec(preset="blobs", n=10**9), "100000"),
    "hierarchical": ("run", lambda: spec("hierarchical", preset="blobs", n=100_000), "5,000"),
    "svm": ("run", lambda: spec("svm", preset="moons", n=100_000), "5,000"),
    "rows": ("tables", lambda: "1,2\n" * 4_000_000, "100,000"),
    "columns": ("tables", lambda: ("1," * 2_000_000 + "1\n") * 4, "200"),
    "number": ("run", lambda: spec(points=[[0, 0], [1, 1], [2, 1e101]]), "1e+100"),
    "iterations": ("run", lambda: spec(params={"max_iterations": 100_001}), "100000"),
}


@pytest.mark.parametrize("limit", BEYOND)
def test_past_a_limit_the_refusal_names_it(capped, limit):
    path, body, named = BEYOND[limit]
    reply = capped.post(f"/api/{path}", content=body())
    assert 400 <= reply.status_code < 500
    assert named in reply.json()["detail"]
