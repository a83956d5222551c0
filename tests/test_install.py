"""Installed away from the checkout, the command serves the whole page."""

import os
import re
import subprocess
import sys
import sysconfig

import httpx
import pytest

from tests.support import ROOT, Api, serving


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_page(tmp_path, source):
    def pip(*arguments):
        subprocess.run(
            [sys.executable, "-m", "pip", "--quiet", *map(str, arguments), "--no-deps"], check=True
        )

    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
    elif not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    pip("install", "--target", tmp_path / "site", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))

    # -S skips the editable install, so only the new copy can be found. The libraries are borrowed.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    command = [sys.executable, "-S", tmp_path / "site/bin/mlsteps"]
    with (
        serving(command=command, env=os.environ | {"PYTHONPATH": path}, cwd=tmp_path) as address,
        httpx.Client(base_url=address) as client,
    ):
        files = re.findall(r'(?:src|href)="\.\./(static/[^"]+)"', client.get("/play/kmeans").text)
        assert len(files) > 2
        assert {client.get(f"/{file}").status_code for file in [*files, "static/vendor/inter.woff2"]} == {200}
        assert Api(client).stream({"algorithm": "kmeans"}).status == "converged"
