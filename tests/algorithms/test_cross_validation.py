import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.support import on_a_line, spec_of

NAME = "cross-validation"


def test_leave_one_out_gives_the_published_errors_for_cars(api, reference):
    cars = (
        pd.read_csv(reference / "as-saved/Auto.csv", na_values="?")[["horsepower", "mpg"]].dropna().to_numpy()
    )
    result = api.run(NAME, cars, model="polynomial", values=[1, 2, 3, 4, 5], folds="loo").result
    assert result["errors"] == pytest.approx([24.23151, 19.24821, 19.33498, 19.42443, 19.03321], abs=1e-5)
    assert result["best"] == 5


def test_rows_sorted_by_class_are_shuffled_and_stratified(api):
    result = api.run(
        NAME, on_a_line(*range(20), *range(100, 110)), ["a"] * 20 + ["b"] * 10, values=[1]
    ).result
    folds = np.array(result["folds"])
    assert (np.bincount(folds[:20]).tolist(), np.bincount(folds[20:]).tolist()) == ([4] * 5, [2] * 5)
    assert folds[:5].tolist() != folds[5:10].tolist()
    assert result["errors"] == [0]


@settings(max_examples=20)
@given(st.integers(0, 10_000), st.sampled_from([2, 7, "loo"]), st.booleans())
def test_it_agrees_with_scikit_learn_scaling_inside_each_fold(api, seed, folds, standardize):
    random = np.random.RandomState(seed)
    points, labels = random.standard_t(1.5, size=(24, 2)) * [1, 40], np.arange(24) % 2
    result = api.run(
        NAME, points, labels, model="knn", values=[1, 5], folds=folds, standardize=standardize
    ).result
    for k, error in zip([1, 5], result["errors"], strict=True):
        theirs = make_pipeline(StandardScaler(with_std=standardize), KNeighborsClassifier(k))
        assert error == pytest.approx(
            1 - cross_val_score(theirs, points, labels, cv=PredefinedSplit(result["folds"])).mean()
        )


def test_values_that_are_not_shown_fold_by_fold_get_the_same_errors(api):
    spec = {"algorithm": NAME, "params": {"folds": 10, "values": list(range(1, 31))}}
    alone = api.stream(spec | {"params": {"folds": 10, "values": [17]}}, scene=False).result["errors"]
    assert api.stream(spec, scene=False).result["errors"][16:17] == pytest.approx(alone)


@pytest.mark.parametrize(
    ("params", "said"),
    [
        ({"folds": 1}, "from 2 to"),
        ({"folds": "all"}, "or 'loo'"),
        ({"folds": 7}, "7 folds need as many points"),
        ({"folds": 2, "values": [4]}, "more than the 3 points left"),
        ({"values": [0]}, "at least 1"),
        ({"model": "polynomial", "values": [21]}, "at most 20"),
    ],
)
def test_what_cannot_be_done_is_refused(api, params, said):
    assert said in api.refusal(spec_of(NAME, on_a_line(*range(6)), [0, 1] * 3, **params))


@pytest.mark.parametrize("name", ["choose-k", "choose-degree", "leave-one-out"])
def test_the_best_value_lies_between_the_extremes(api, name):
    errors = api.scenario(NAME, name).result["errors"]
    assert min(errors[0], errors[-1]) > 1.25 * min(errors)


def test_single_folds_disagree(api):
    means = np.array([step["metrics"]["error"] for step in api.scenario(NAME, "one-split").phase("fold")])
    assert np.ptp(np.diff(means * np.arange(1, 11), prepend=0)) > 0.25


def test_scaling_helps_the_loans(api):
    scaled, raw = (min(api.scenario(NAME, "scaled", standardize=on).result["errors"]) for on in (True, False))
    assert scaled < raw / 2


def test_the_ending_claims_only_what_was_compared(api):
    assert "shuffle" in api.scenario("cross-validation", "choose-k").end["message"]
    assert "shuffle" not in api.scenario("cross-validation", "leave-one-out").end["message"]
    alone = api.scenario("cross-validation", "one-split")
    assert "best" not in alone.end["message"]
    assert "lowest" not in alone.steps[-1]["caption"]


def test_leaving_one_out_of_a_parabola_finds_degree_two(api):
    assert api.scenario("cross-validation", "leave-one-out").result["best"] == 2
