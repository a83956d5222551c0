"""Many requests at once, and readers who leave or stall. The application is called directly, as a server calls it."""

import asyncio
import gzip
import json

import pytest

from mlsteps.runner import Runner
from mlsteps.web import streams, turns
from mlsteps.web.app import create_api
from mlsteps.web.routes import runs

SMALL = {"algorithm": "kmeans"}
ENDLESS = {
    "algorithm": "gradient-descent",
    "params": {"tolerance": 0, "max_iterations": 100_000},
    "data": {"preset": "line", "n": 100_000},
}


class Call:
    def __init__(self, app, spec, *, path="/api/run", query=b"scene=false", zipped=False, stalls=False):
        self.body, self.stalls = b"", stalls
        self.started, self.inbox = asyncio.Event(), asyncio.Queue()
        self.inbox.put_nowait({"type": "http.request", "body": json.dumps(spec).encode()})
        headers = [(b"accept-encoding", b"gzip")] * zipped
        scope = {"type": "http", "method": "POST", "path": path, "query_string": query, "headers": headers}
        self.done = asyncio.create_task(app(scope, self.inbox.get, self._send))

    async def _send(self, message):
        if message["type"] == "http.response.start":
            self.status, self.headers = message["status"], dict(message["headers"])
            self.started.set()
        elif self.stalls:
            await asyncio.Event().wait()
        self.body += message.get("body", b"")

    async def hang_up(self):
        self.inbox.put_nowait({"type": "http.disconnect"})
        await self.done


@pytest.fixture
def made(monkeypatch):
    """Every runner that the routes make."""
    runners = []

    def recorded(*arguments, **options):
        runners.append(Runner(*arguments, **options))
        return runners[-1]

    monkeypatch.setattr(runs, "Runner", recorded)
    return runners


def with_app(test):
    def run(made, monkeypatch):
        asyncio.run(asyncio.wait_for(test(create_api(), made, monkeypatch), 120))

    return run


@with_app
async def test_identical_runs_are_computed_once(app, made, monkeypatch):
    calls = [Call(app, SMALL) for _ in range(20)]
    await asyncio.gather(*(call.done for call in calls))
    await (later := Call(app, SMALL)).done
    assert {call.body for call in [*calls, later]} == {b"".join(Runner(SMALL, scene=False).chunks())}
    assert (len(made), app.state.turns.held) == (1, 0)


@with_app
async def test_the_cache_is_bounded_by_bytes_and_by_time(app, made, monkeypatch):
    monkeypatch.setattr(streams, "CACHE_BYTES", 20_000)
    for seed in [*range(10), 9, 0]:
        await Call(app, SMALL | {"seed": seed}).done
    assert [runner.job.spec["seed"] for runner in made] == [*range(10), 0]
    monkeypatch.setattr(streams, "CACHE_SECONDS", 0)
    for _ in range(2):
        await Call(app, SMALL | {"seed": 99}).done
        await asyncio.sleep(0.01)
    assert len(made) == 13


@with_app
async def test_a_compressed_run_is_the_same_run(app, made, monkeypatch):
    plain, zipped = Call(app, SMALL), Call(app, SMALL, zipped=True)
    await asyncio.gather(plain.done, zipped.done)
    assert gzip.decompress(zipped.body) == plain.body


@with_app
async def test_a_short_run_passes_long_ones_and_a_run_stops_with_its_last_reader(app, made, monkeypatch):
    long = [Call(app, ENDLESS | {"seed": seed}) for seed in (0, 0, 1, 2, 3, 4)]
    await asyncio.gather(*(call.started.wait() for call in long))
    await (short := Call(app, SMALL)).done
    assert b'"converged"' in short.body
    await long[0].hang_up()
    size = len(long[1].body)
    while len(long[1].body) == size:
        await asyncio.sleep(0.01)
    for call in long[1:]:
        await call.hang_up()
    await Call(app, SMALL | {"seed": 1}).done
    await asyncio.sleep(0.3)
    reached = [runner.index for runner in made]
    await asyncio.sleep(0.2)
    assert [runner.index for runner in made] == reached
    assert [runner.ending for runner in made[:5]] == [None] * 5
    assert app.state.turns.held == 0


@with_app
async def test_short_computations_all_begin_and_then_finish_in_turn(app, made, monkeypatch):
    monkeypatch.setattr(turns, "_SHORT", 100)
    monkeypatch.setattr(turns, "_PATIENCE", 0.9)
    slices = []

    async def compute(name):
        ticket = turns.Ticket(app.state.turns, b"")
        for _ in range(3):
            await ticket.run(lambda: slices.append(name))

    await asyncio.gather(*map(compute, "abc"))
    assert "".join(slices) == "abcaabbcc"


@with_app
async def test_a_question_stops_when_its_asker_leaves(app, made, monkeypatch):
    call = Call(app, ENDLESS, path="/api/explain", query=b"row=0")
    while not made:
        await asyncio.sleep(0.01)
    await call.hang_up()
    assert (made[0].ending, app.state.turns.held) == (None, 0)


@with_app
async def test_a_stalled_reader_is_dropped(app, made, monkeypatch):
    monkeypatch.setattr(streams, "STALL_SECONDS", 0.05)
    await Call(app, ENDLESS, stalls=True).done
    assert (made[0].ending, app.state.turns.held) == (None, 0)


@with_app
async def test_past_capacity_the_answer_is_503_with_retry_after(app, made, monkeypatch):
    monkeypatch.setattr(turns, "CAPACITY", 2 * turns.LEAST_SHARE)
    await (long := Call(app, ENDLESS)).started.wait()
    await (refused := Call(app, SMALL)).done
    assert (refused.status, refused.headers[b"retry-after"]) == (503, b"1")
    await long.hang_up()
    await (again := Call(app, SMALL)).done
    assert again.status == 200
