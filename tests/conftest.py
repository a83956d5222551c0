import os
from pathlib import Path

import httpx
import pytest
from hypothesis import HealthCheck, settings

from tests.support import ROOT, Api, serving

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server():
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server, timeout=120) as client:
        yield client


@pytest.fixture(scope="session")
def api(client):
    return Api(client)


@pytest.fixture(scope="session")
def reference():
    """Published data sets, which are not ours to distribute."""
    folder = Path(os.environ.get("MLSTEPS_REFERENCE", ROOT.parent / "shared" / "reference"))
    if not folder.is_dir():
        pytest.skip("MLSTEPS_REFERENCE does not name a folder of reference data")
    return folder
