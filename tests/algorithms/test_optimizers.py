import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import rosen, rosen_der, rosen_hess

from mlsteps import Refusal
from mlsteps.algorithms.optimizers.calculus import Function
from mlsteps.algorithms.optimizers.formula import parse
from mlsteps.algorithms.optimizers.landscapes import LANDSCAPES
from mlsteps.algorithms.optimizers.params import TITLES
from mlsteps.runner import Runner


def race(api, **params):
    return api.stream({"algorithm": "optimizers", "params": params}, scene=False)


@pytest.mark.parametrize("scale", ["0.001", "1", "1000"])
def test_adams_first_step_is_as_long_as_the_rate(api, scale):
    run = race(
        api,
        formula=f"{scale}(x^2 + y^2)",
        methods=["adam"],
        start=[1, -2],
        learning_rate=0.1,
        max_iterations=1,
    )
    assert run.result["ends"]["adam"] == pytest.approx([0.9, -1.9], abs=1e-6)


def test_two_steps_of_each_rule_by_hand(api):
    # f = x², from 1, at a rate of 0.1.
    rms = 1 - 0.2 / math.sqrt(0.4)
    by_hand = {
        "descent": 0.64,
        "momentum": 0.8 - 0.18 - 0.16,
        "nesterov": 0.8 - 0.18 - 0.2 * 0.62,
        "adagrad": 0.9 - 0.18 / math.sqrt(4 + 3.24),
        "rmsprop": rms - 0.2 * rms / math.sqrt(0.36 + 0.4 * rms**2),
        "adam": 0.9 - 0.1 * (0.36 / 0.19) / math.sqrt((0.003996 + 0.00324) / 0.001999),
        "newton": 0,
    }
    ends = race(
        api, formula="x^2", methods=list(by_hand), start=[1], learning_rate=0.1, max_iterations=2
    ).result["ends"]
    assert {name: end[0] for name, end in ends.items()} == pytest.approx(by_hand)


def test_rosenbrock_and_its_derivatives_are_scipys():
    f, at = Function(parse(LANDSCAPES["rosenbrock"].formula)), np.array([-0.7, 1.3])
    assert f.value(at) == pytest.approx(rosen(at))
    np.testing.assert_allclose(f.gradient(at), rosen_der(at))
    np.testing.assert_allclose(f.hessian(at), rosen_hess(at))


@pytest.mark.parametrize(
    "formula",
    [
        *(landscape.formula for landscape in LANDSCAPES.values()),
        "x^y + tan(x y) / tanh(y)",
        "-sqrt(x) log(y) abs(x - 3) + 2^-x",
    ],
)
def test_derivatives_match_finite_differences(formula):
    f, at, nudges = Function(parse(formula)), np.array([0.7, 1.3]), 1e-6 * np.eye(2)
    for exact, below in ((f.gradient, f.value), (f.hessian, f.gradient)):
        np.testing.assert_allclose(
            exact(at), [(below(at + h) - below(at - h)) / 2e-6 for h in nudges], atol=1e-5
        )


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("x^2 + 3sin(2y)", 4 + 3 * math.sin(6)),
        ("-x^2", -4),
        ("2^3^2", 512),
        ("x**2 - xy", -2),
        ("x^2y", 12),
        ("2(x+1)(y-1)", 12),
        ("8/x/2 - 1 - 1", 0),
        ("f(x, y) = X² × π", 4 * math.pi),
        ("1e-1x + .5 + ln(e) + exp(0)", 2.7),
    ],
)
def test_a_formula_means_what_it_does_on_paper(formula, value):
    assert Function(parse(formula)).value(np.array([2.0, 3.0])) == pytest.approx(value)


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("x + (y", "never closed, at character 5: x + ▸(y"),
        ("x)", "never opened"),
        ("x +", "stops short"),
        ("", "stops short"),
        ("x + * y", "“*” cannot stand here, at character 5"),
        ("sin x", "needs brackets"),
        ("1/2x", "above or below"),
        ("x + step", "“step” is not one of"),
        ("__import__('os')", "“__import__” is not one of"),
        ("(" * 90 + "x" + ")" * 90, "nested"),
        ("x+" * 101, "200 characters"),
        ("1e999", "at most"),
        ("9^9^9^9", "no usable value"),
    ],
)
def test_a_mistake_is_pointed_to(api, formula, said):
    assert said in api.refusal({"algorithm": "optimizers", "params": {"formula": formula}})


_FORMULAS = st.recursive(
    st.sampled_from(["x", "y", "0", "2", "0.5", "1e90", "pi"]),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("{}({})".format, st.sampled_from(["sin", "tan", "exp", "log", "sqrt", "abs", "-"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=150)
@given(_FORMULAS | st.text("xy12.e+-*/^() sin²", max_size=12) | st.text(max_size=6))
def test_any_text_is_run_or_refused(formula):
    params = {"formula": formula, "methods": list(TITLES), "max_iterations": 4}
    try:
        *steps, end = Runner({"algorithm": "optimizers", "params": params}).records()
    except Refusal as refusal:
        assert refusal.field in ("params.formula", "params.start")
    else:
        assert end["status"] != "error"
        assert np.isfinite(np.array(list(end["result"]["ends"].values()), float)).all()
        assert all(panel["y"]["lo"] < panel["y"]["hi"] for panel in end["scene"]["panels"])
        assert not any("undefined" in step.get("caption", "") for step in steps)


def test_too_high_a_rate_is_called_diverged(api):
    assert race(api, function="bowl", methods=["descent"], learning_rate=1.5).status == "diverged"


def track(run, method):
    return np.array([step["state"]["positions"][method] for step in run.phase("move")])


def moves(run, method):
    return len(np.unique(track(run, method), axis=0))


def test_in_the_ravine_descent_zigzags_and_momentum_arrives_first(api):
    run = api.scenario("optimizers", "ravine")
    y = track(run, "descent")[:8, 1]
    assert (y[1:] * y[:-1] < 0).all()
    assert moves(run, "momentum") < min(moves(run, "descent"), moves(run, "adam"))
    assert run.status == "converged"


def test_on_the_bowl_newton_needs_one_step_and_descent_beats_momentum(api):
    run = api.scenario("optimizers", "bowl")
    assert track(run, "newton")[0] == pytest.approx([0, 0])
    assert track(run, "momentum")[:, 0].max() > 1
    assert moves(run, "descent") < moves(run, "momentum")


def test_adam_leaves_the_saddle_first_and_newton_stays(api):
    run = api.scenario("optimizers", "saddle")
    left = {name: np.argmax(track(run, name)[:, 1] > 1) for name in ("descent", "momentum", "adam")}
    assert 0 < left["adam"] < min(left["descent"], left["momentum"])
    assert run.result["fates"]["newton"] == "saddle"


def test_only_newton_finishes_rosenbrock(api):
    ends = api.scenario("optimizers", "rosenbrock").result["ends"]
    assert [name for name, end in ends.items() if math.dist(end, [1, 1]) < 0.05] == ["newton"]


def test_himmelblau_sends_methods_to_different_minima_and_newton_to_the_peak(api):
    result = api.scenario("optimizers", "himmelblau").result
    assert result["fates"]["newton"] == "maximum"
    assert (
        len({tuple(np.round(end)) for name, end in result["ends"].items() if result["values"][name] < 0.1})
        > 1
    )


def test_annealing_finds_the_deepest_of_many_minima(api):
    result = api.scenario("optimizers", "many-minima").result
    assert math.hypot(*result["ends"]["annealing"]) < 0.2
    assert result["values"]["descent"] > 4


def test_on_a_convex_curve_all_agree(api):
    run = api.scenario("optimizers", "convex")
    assert run.status == "converged"
    assert np.ptp([end[0] for end in run.result["ends"].values()]) < 0.02


def test_momentum_rolls_past_the_dip_that_catches_descent(api):
    result = api.scenario("optimizers", "non-convex").result
    assert result["fates"] == {"descent": "minimum", "momentum": "minimum"}
    assert result["values"]["momentum"] < result["values"]["descent"] - 1


def test_the_typed_formula_is_the_one_descended(api):
    assert api.scenario("optimizers", "formula").result["ends"]["descent"] == pytest.approx(
        [0, 3 * math.pi / 4], abs=0.01
    )


@pytest.mark.parametrize(("method", "blamed"), [("descent", True), ("newton", False)])
def test_the_rate_is_blamed_only_for_a_method_that_has_one(api, method, blamed):
    # Newton takes x to −x³ on the first, and descent at this rate takes x to −3x on the second.
    formula = "x^2" if blamed else "sqrt(1 + x^2)"
    params = {"formula": formula, "methods": [method], "start": [2], "learning_rate": 2}
    end = api.stream({"algorithm": "optimizers", "params": params}, at="end").end
    assert end["status"] == "diverged"
    assert ("learning rate" in end["message"]) == bool(end["scene"]["remedies"]) == blamed


def test_annealing_gives_the_chance_of_taking_a_climb_even_when_it_refuses(api):
    moves = api.scenario("optimizers", "many-minima").phase("move")
    told = [re.search(r"refuses a climb of ([\d.]+)\. .* was ([\d.]+)%", step["caption"]) for step in moves]
    cooled, first = next((i, found) for i, found in enumerate(told) if found)
    temperature = 3 * 0.001 ** (cooled / 299)
    assert float(first[2]) == pytest.approx(100 * math.exp(-float(first[1]) / temperature), rel=0.06)
