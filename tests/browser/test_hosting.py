"""Two replicas behind real nginx, set up by the file that the hosting page gives."""

import shutil
import socket
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from tests.browser.player import Player
from tests.support import ROOT, Api, serving


@pytest.fixture
def hosted(tmp_path):
    """The prefixed address, and the two replicas, each of which can be closed."""
    if not shutil.which("nginx"):
        pytest.skip("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as one, ExitStack() as other:
        site = (ROOT / "docs/nginx.conf").read_text().replace(":8080", f":{port}")
        for replica, usual in ((one, "127.0.0.1:8001"), (other, "127.0.0.1:8002")):
            site = site.replace(usual, replica.enter_context(serving()).removeprefix("http://"))
        folders = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        zipped = "gzip on; gzip_proxied any; gzip_types application/jsonl;"
        settings = tmp_path / "nginx.conf"
        settings.write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} "
            f"http {{ access_log off; {folders} {zipped}\n{site} }}"
        )
        with subprocess.Popen(["nginx", "-e", tmp_path / "errors", "-c", settings]) as nginx:
            try:
                with httpx.Client(transport=httpx.HTTPTransport(retries=8)) as client:
                    client.get(f"http://127.0.0.1:{port}/ml/healthz").raise_for_status()
                yield f"http://127.0.0.1:{port}/ml", (one, other)
            finally:
                nginx.terminate()


def test_under_a_prefix_streams_are_unbuffered_and_one_replica_can_stop(hosted, page):
    address, replicas = hosted
    player = Player(page, address).open("/play/kmeans?k=4&step=5")
    caption = player.caption.inner_text()

    # One step at the start, then nothing for a long time: only an unbuffered reply delivers it early.
    slow = {"tolerance": 0, "max_iterations": 100_000}
    spec = {"algorithm": "gradient-descent", "params": slow, "data": {"preset": "line", "n": 100_000}}
    with httpx.stream("POST", f"{address}/api/run?at=0&scene=false", json=spec, timeout=60) as reply:
        first = next(text for text in reply.iter_text() if text)
    assert '"index":0' in first
    assert '"type":"end"' not in first

    replicas[0].close()
    with httpx.Client(base_url=address) as client:
        assert [Api(client).stream({"algorithm": "kmeans", "seed": seed}).status for seed in range(4)] == [
            "converged"
        ] * 4
    assert player.open("/play/kmeans?k=4&step=5").caption.inner_text() == caption
    page.goto(f"{address}/docs")
    page.get_by_text("/api/run").first.wait_for()
