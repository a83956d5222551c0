"""The checks that every algorithm and every scenario must pass."""

import copy
import re

import numpy as np
import pytest

from mlsteps import Refusal
from mlsteps.core import limits
from mlsteps.registry import describe_all
from mlsteps.runner import Runner
from mlsteps.scene.view import Probe
from tests.scenes import replay
from tests.support import Stream

ALGORITHMS = {algorithm["id"]: algorithm for algorithm in describe_all()}
ON_POINTS = [name for name, algorithm in ALGORITHMS.items() if algorithm["input"] == "points"]
SCENARIOS = [
    pytest.param(scenario["spec"], id=f"{name}/{scenario['id']}")
    for name, algorithm in ALGORITHMS.items()
    for scenario in algorithm["scenarios"]
]
UGLY = re.compile(
    r"\d\.\d{11}|\+ [-−]|[-−] [-−]|\b(nan|inf|None|undefined)\b|\de[-+]\d|np\.|(?<![\d,.])1 points| -\d"
)


def stream(spec, **options):
    return Stream.of(b"".join(Runner(spec, **options).chunks()))


def sound(run):
    assert run.status != "error"
    assert run.end["message"]
    panels = run.start["scene"]["panels"]
    assert [panel["id"] for panel in panels] == [panel["id"] for panel in run.end["scene"]["panels"]]
    assert "data" in [panel["id"] for panel in panels]
    for panel in panels + run.end["scene"]["panels"]:
        assert panel["x"]["lo"] < panel["x"]["hi"]
        assert panel["y"]["lo"] < panel["y"]["hi"]
    for step in run.steps:
        shown = step["scene"].get("order", [])
        assert len(shown) == len(set(shown))
        assert {key.partition("/")[0] for key in shown} <= {panel["id"] for panel in panels}


@pytest.fixture(scope="module", params=SCENARIOS)
def run(request):
    return stream(request.param)


def test_every_step_is_explained(run):
    sound(run)
    algorithm = ALGORITHMS[run.start["spec"]["algorithm"]]
    lit = {phase for line in algorithm["pseudocode"] for phase in line["phases"]}
    assert [step["index"] for step in run.steps] == list(range(run.end["steps"]))
    for step in run.steps:
        assert step["phase"] in lit
        assert 10 < len(step["caption"]) <= 190, step["caption"]
        assert not UGLY.search(step["caption"]), step["caption"]
        assert 1 <= len(step["scene"]["formula"]) <= 2
    assert not UGLY.search(run.end["message"])


def test_the_filled_spec_gives_the_same_run_and_is_left_untouched(run):
    spec = copy.deepcopy(run.start["spec"])
    assert stream(spec) == run
    assert spec == run.start["spec"]
    assert set(spec["params"]) == set(ALGORITHMS[spec["algorithm"]]["params"]["properties"])


def test_leaving_scenes_out_changes_nothing_else(run):
    bare = stream(run.start["spec"], scene=False)
    assert bare.steps == [
        {name: part for name, part in step.items() if name != "scene"} for step in run.steps
    ]
    assert bare.result == run.result


def test_one_step_on_its_own_equals_the_patches_replayed_to_it(run):
    last = len(run.steps) - 1
    for at in {0, min(2, last), last // 2, "end"}:
        one, index = stream(run.start["spec"], at=at), last if at == "end" else at
        assert replay(one.steps) == replay(run.steps[: index + 1])
        assert [step["caption"] for step in one.steps] == [run.steps[index]["caption"]]
        assert one.steps[0]["scene"]["formula"] == run.steps[index]["scene"]["formula"]
        assert one.end == run.end


def test_a_remedy_can_be_run(run):
    spec = run.start["spec"]
    for remedy in run.end["scene"]["remedies"]:
        name = remedy["algorithm"] or spec["algorithm"]
        if name not in ALGORITHMS:
            continue
        kept = {
            param: value
            for param, value in (spec["params"] if name == spec["algorithm"] else {}).items()
            if not set(ALGORITHMS[name]["params"]["properties"][param]["x-control"].get("resetBy", ()))
            & {*remedy["params"], "data" if remedy["data"] else ""}
        }
        changed = {
            "algorithm": name,
            "params": kept | remedy["params"],
            "data": remedy["data"] or spec["data"],
        }
        assert stream(changed, at="end").status != "error"


def test_any_point_has_a_reason_at_any_step(run):
    if run.start["spec"]["algorithm"] not in ON_POINTS:
        pytest.skip("it has no points")
    for at in {0, 1, len(run.steps) // 2, "end"}:
        runner = Runner(run.start["spec"], at=at)
        list(runner.seek())
        for row in {0, len(runner.job.data) // 2, len(runner.job.data) - 1}:
            text = runner.explain(Probe("data", 0, 0, row))["text"]
            assert text
            assert not UGLY.search(text), text


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_name_alone_is_a_spec(name):
    sound(stream({"algorithm": name}))


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_offered_preset_runs(name):
    for preset in ALGORITHMS[name]["datasets"]:
        sound(stream({"algorithm": name, "data": {"preset": preset["id"]}}, at="end"))


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_run_out_of_time_has_a_result_and_is_not_called_converged(name, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", -1)
    run = stream({"algorithm": name})
    sound(run)
    assert (run.status, len(run.steps)) == ("limit", 1)


_SPREAD = np.random.RandomState(0).normal(size=(24, 2))
DEGENERATE = {
    "none": np.empty((0, 2)),
    "one": np.array([[1.0, 2.0]]),
    "two": np.array([[1.0, 2.0], [3.0, 5.0]]),
    "all the same": np.full((24, 2), 0.1),
    "all zero": np.zeros((24, 2)),
    "one x": _SPREAD * [0, 1] + 0.1,
    "one y": _SPREAD * [1, 0] + 0.1,
    "twins": np.repeat(_SPREAD[:8], 3, axis=0),
    "far from zero": _SPREAD + 1.7e9,
    "huge": _SPREAD * 1e99,
    "tiny": _SPREAD * 1e-99,
    "vanishing": _SPREAD * 1e-300,
    "lopsided": _SPREAD * [1e-9, 1e12],
}


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("kind", DEGENERATE)
@pytest.mark.parametrize("name", ON_POINTS)
def test_degenerate_data_runs_or_is_refused(name, kind, standardize):
    points = DEGENERATE[kind].tolist()
    data = {"points": points, "labels": ["ab"[row % 2] for row in range(len(points))]}
    params = {"standardize": standardize} if "standardize" in ALGORITHMS[name]["params"]["properties"] else {}
    try:
        run = stream({"algorithm": name, "params": params, "data": data}, at="end")
    except Refusal as refusal:
        assert refusal.field.startswith(("data", "params"))
    else:
        sound(run)
        sound(stream(run.start["spec"], at=1))
        assert not re.search(r"\b(nan|inf|undefined)\b", run.steps[0]["caption"] + run.end["message"])
