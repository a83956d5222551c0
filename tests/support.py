"""What the tests share: a real server, and a run as its user sees it."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from mlsteps.registry import describe

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "mlsteps"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "app")}


def command_line(*arguments, **options):
    arguments = [*COMMAND, *map(str, arguments)]
    return subprocess.run(arguments, capture_output=True, text=True, env=ENVIRONMENT, timeout=120, **options)


@contextmanager
def serving(*arguments, port=0, command=COMMAND, env=ENVIRONMENT, **options):
    """Starts `mlsteps serve` on loopback, and yields its address."""
    arguments = [*command, "serve", "--port", str(port), *map(str, arguments)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=env, **options) as process:
        try:
            address = re.search(r"(http://\S+)/", process.stdout.readline())[1]
            with httpx.Client(transport=httpx.HTTPTransport(retries=8), timeout=60) as client:
                client.get(f"{address}/healthz").raise_for_status()
            yield address
        finally:
            process.terminate()


def strict_json(text):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


@dataclass
class Stream:
    start: dict
    steps: list
    end: dict

    @classmethod
    def of(cls, text):
        start, *steps, end = map(strict_json, text.splitlines())
        assert (start["type"], end["type"]) == ("start", "end")
        return cls(start, steps, end)

    @property
    def result(self):
        return self.end["result"]

    @property
    def status(self):
        return self.end["status"]

    def phase(self, name):
        return [step for step in self.steps if step["phase"] == name]


class Api:
    def __init__(self, client):
        self.client = client

    def post(self, spec, **query):
        return self.client.post("/api/run", content=json.dumps(spec), params=query)

    def stream(self, spec, **query):
        reply = self.post(spec, **query)
        assert reply.status_code == 200, reply.text
        return Stream.of(reply.content)

    def run(self, algorithm, points, labels=None, *, seed=0, **params):
        """Without scenes."""
        return self.stream(spec_of(algorithm, points, labels, seed=seed, **params), scene=False)

    def scenario(self, algorithm, name, **params):
        spec = scenario(algorithm, name)
        return self.stream(spec | {"params": spec["params"] | params}, scene=False)

    def refusal(self, spec, **query):
        reply = self.post(spec, **query)
        assert 400 <= reply.status_code < 500, reply.text[:300]
        return reply.json()["detail"]

    def explain(self, spec, **query):
        reply = self.client.post("/api/explain", content=json.dumps(spec), params=query)
        assert reply.status_code == 200, reply.text
        return strict_json(reply.content)


def spec_of(algorithm, points, labels=None, *, seed=0, **params):
    data = {"points": _plain(points)} | ({} if labels is None else {"labels": _plain(labels)})
    params = {name: _plain(value) for name, value in params.items()}
    return {"algorithm": algorithm, "seed": seed, "params": params, "data": data}


def scenario(algorithm, name):
    return next(found["spec"] for found in describe(algorithm)["scenarios"] if found["id"] == name)


def on_a_line(*xs):
    return [[x, 0] for x in xs]


def _plain(value):
    return value.tolist() if hasattr(value, "tolist") else value
