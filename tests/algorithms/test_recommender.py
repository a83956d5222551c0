import json
import re
from math import sqrt

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import pearsonr
from sklearn.metrics.pairwise import cosine_similarity

import mlsteps
from mlsteps.runner import Runner
from mlsteps.scene.view import Probe
from tests.algorithms.test_common import UGLY, sound, stream
from tests.support import command_line, scenario

METHODS = ["factorization", "neighbours"]
SMALL = [["A", "x", 5], ["A", "y", 1], ["B", "x", 4], ["B", "y", 2], ["B", "z", 5]]
CSV = "user,item,rating\n" + "".join(f"{user},{item},{value}\n" for user, item, value in SMALL)


def spec(data, **params):
    if isinstance(data, np.ndarray):
        cells = [[int(u), int(i), data[u, i].item()] for u, i in np.argwhere(~np.isnan(data))]
        data = {"ratings": cells, "users": list(range(data.shape[0])), "items": list(range(data.shape[1]))}
    data = {"ratings": data} if isinstance(data, list) else data
    return {"algorithm": "recommender", "data": data, "params": params}


def stars(seed, users=7, items=6):
    random = np.random.RandomState(seed)
    table = random.randint(1, 6, (users, items)).astype(float)
    table[:, 1:][random.rand(users, items - 1) < 0.3] = np.nan
    return table


def why(given, row, column, at="end"):
    runner = Runner(given, at=at)
    list(runner.seek())
    table = runner.view.sheet.table
    return runner.explain(Probe("data", table.xs[column] + 0.01, table.ys[row] - 0.01))["text"]


def test_similarities_and_the_prediction_are_as_by_hand(api):
    run = api.scenario("recommender", "by-hand")
    # Less their means: A (2, 0, 1, −2, −1), B (1, 1, 0, −1, −1), C (1, 2, 0, −2, −1), D (−2, −1, 0, 2, 1),
    # E (0, −1, −1, 2, 0), F (0, 0, 1, 0, −1).
    b, c = 5 / sqrt(40), 7 / 10
    compared = [step["state"]["similarity"] for step in run.phase("compare")]
    assert compared == approx([b, c, -9 / 10, -5 / sqrt(60), 2 / sqrt(20)])
    (step,) = run.phase("predict")
    assert step["state"]["neighbours"] == [1, 2]
    assert step["state"]["prediction"] == approx(3 + (b * 1 + c * 2) / (b + c))
    assert run.result["recommended"] == [{"item": "Robots", "prediction": step["state"]["prediction"]}]
    plain = api.scenario("recommender", "by-hand", offsets=False)
    assert plain.result["predictions"][0][1] == approx(5)


def similarities(table, measure):
    if measure != "pearson":
        centres = np.nanmean(table, axis=1, keepdims=True) if measure == "centred" else 0
        return cosine_similarity(np.nan_to_num(table - centres))[0]
    pairs = [np.array([table[0], row])[:, ~np.isnan(table[0] + row)] for row in table]
    return np.array([pearsonr(*pair)[0] if np.ptp(pair, axis=1).all() else 0 for pair in pairs])


@given(st.integers(0, 10**6), st.sampled_from(["centred", "pearson", "cosine"]), st.integers(1, 4))
def test_neighbours_agree_with_scipy_scikit_learn_and_a_plain_loop(seed, measure, k):
    table = stars(seed)
    result = mlsteps.run(
        spec(table, method="neighbours", similarity=measure, k=k, user=0, test_share=0)
    ).result
    alike, means = similarities(table, measure).round(10), np.nanmean(table, axis=1)
    assert [s or 0 for s in result["similarities"][1:]] == approx(alike[1:], abs=1e-9)
    for item in np.flatnonzero(np.isnan(table[0])):
        raters = np.flatnonzero(~np.isnan(table[:, item]))
        near = sorted((v for v in raters if alike[v] > 0), key=lambda v: -alike[v])[:k]
        expected = table[raters, item].mean() if len(raters) else np.nanmean(table)
        if near:
            expected = means[0] + np.average(table[near, item] - means[near], weights=alike[near])
        assert result["predictions"][0][item] == approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_factorization_recovers_a_low_rank_table_better_than_item_means(api, seed):
    random = np.random.RandomState(seed)
    whole = 3 + random.normal(size=(40, 2)) @ random.normal(size=(2, 30))
    table = np.where(random.rand(40, 30) < 0.6, whole, np.nan)
    result = api.stream(spec(table), scene=False).result
    held = tuple(np.transpose(result["held_out"]))
    assert len(held[0]) == round(0.2 * np.isfinite(table).sum())
    table[held] = np.nan
    ours = np.sqrt(np.mean((np.array(result["predictions"]) - whole)[held] ** 2))
    means = np.sqrt(np.mean((np.nanmean(table, axis=0) - whole)[held] ** 2))
    assert (result["test_error"], result["item_means_error"]) == approx((ours, means))
    assert ours < means / 3


def test_factorization_ends_where_finite_differences_of_its_cost_vanish():
    table = stars(1)
    run = mlsteps.run(spec(table, l2=0.7, test_share=0, tolerance=0, max_iterations=300))
    spread, result = np.nanstd(table), run.result
    weights = np.column_stack(
        [
            np.array(result["user_offsets"] + result["item_offsets"]) / spread,
            np.array(result["user_factors"] + result["item_factors"]) / sqrt(spread),
        ]
    )

    def cost(weights):
        users, items = weights[:7], weights[7:]
        scores = users[:, :1] + items[:, 0] + users[:, 1:] @ items[:, 1:].T
        return np.nansum((scores - (table - np.nanmean(table)) / spread) ** 2) + 0.7 * np.sum(weights**2)

    assert (run.status, result["cost"]) == ("limit", approx(cost(weights)))
    for nudge in 1e-6 * np.eye(weights.size).reshape(-1, *weights.shape):
        assert abs(cost(weights + nudge) - cost(weights - nudge)) / 2e-6 < 1e-5
    assert np.diff([step["metrics"]["cost"] for step in run]).max() < 1e-9


@pytest.mark.parametrize("method", METHODS)
def test_held_out_ratings_have_no_say(method):
    table = stars(2)
    before = mlsteps.run(spec(table, method=method)).result
    table[tuple(np.transpose(before["held_out"]))] = 100
    after = mlsteps.run(spec(table, method=method)).result
    assert after["predictions"] == before["predictions"]
    assert after["test_error"] > 90


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("scale", "shift"), [(20, 0), (1e-9, 0), (1e90, 0), (1, 1.7e9)])
def test_units_make_no_difference(method, scale, shift):
    usual = mlsteps.run(spec(stars(3), method=method)).result["predictions"]
    other = mlsteps.run(spec(stars(3) * scale + shift, method=method)).result["predictions"]
    assert (np.array(other) - shift) / scale == approx(np.array(usual), abs=1e-4)


ODD = {
    "one rating": [["A", "x", 3]],
    "one user": [["A", item, value] for value, item in enumerate("wxyz")],
    "one item": [[user, "x", value] for value, user in enumerate("ABCD")],
    "all alike": np.full((4, 4), 0.1),
    "nothing shared": np.where(np.eye(4), [1, 2, 3, 4], np.nan),
    "huge": stars(0) * 1e99,
    "vanishing": stars(0) * 1e-300,
    "long names": [[user * 200, item * 200, value] for user, item, value in SMALL],
}


@pytest.mark.parametrize("params", [{}, {"l2": 0, "factors": 10}, {"factors": 1}, {"method": "neighbours"}])
@pytest.mark.parametrize("kind", ODD)
def test_odd_tables_run_and_are_explained(kind, params):
    run = stream(spec(ODD[kind], **params))
    sound(run)
    assert np.isfinite(np.array(run.result["predictions"], float)).all()
    for text in [*(step["caption"] for step in run.steps), run.end["message"], why(run.start["spec"], 0, 0)]:
        assert not UGLY.search(text), text


def test_taste_groups_appear(api):
    result = api.scenario("recommender", "taste-groups").result
    users, items = np.array(result["user_factors"]), np.array(result["item_factors"])
    assert ((users @ items.T).argmax(axis=1) // 3).tolist() == [0, 1, 2] * 4


@pytest.mark.parametrize("name", ["taste-groups", "neighbours", "large"])
def test_the_scenario_beats_the_item_means(api, name):
    run = api.scenario("recommender", name)
    assert run.result["test_error"] < 0.6 * run.result["item_means_error"]
    assert "better than" in run.end["message"]


def test_without_regularization_training_error_is_lower_and_held_out_error_soars(api):
    wild, tame = api.scenario("recommender", "overfitting"), api.scenario("recommender", "taste-groups")
    assert wild.result["train_error"] < tame.result["train_error"]
    assert wild.result["test_error"] > 2 * wild.result["item_means_error"]
    assert "worse than" in wild.end["message"]


def test_a_new_user_is_told_what_is_liked_in_general(api):
    result = api.scenario("recommender", "new-user").result
    assert result["user_factors"][-1] == [0, 0]
    assert result["predictions"][-1] == approx(result["mean"] + np.array(result["item_offsets"]))
    data = {"ratings": SMALL, "users": ["N"]}
    assert mlsteps.run(spec(data, method="neighbours", test_share=0)).result["predictions"][0] == [
        4.5,
        1.5,
        5,
    ]


def test_a_gap_says_why_it_got_its_value():
    text = why(scenario("recommender", "by-hand"), 0, 1)
    assert text.startswith("User B (similarity 0.79) gave 5 and User C (similarity 0.7) gave 5.")
    assert text.endswith("User A averages 3, so the guess is 4.47.")
    given = spec(SMALL, test_share=0)
    numbers = re.findall(r"[-+]? ?\d[\d.]*\d|[-+] \d", why(given, 0, 2).replace("−", "-"))
    *terms, total = (float(number.replace(" ", "")) for number in numbers)
    assert (terms[0], len(terms)) == (3.4, 4)
    assert sum(terms) == approx(total, abs=0.021)
    assert total == approx(mlsteps.run(given).result["predictions"][0][2], abs=0.005)


def test_zero_is_a_rating_unless_it_means_unrated():
    zero = [*SMALL, ["A", "z", 0]]
    assert mlsteps.run(spec(zero, test_share=0)).result["mean"] == approx(17 / 6)
    assert mlsteps.run(spec(zero, zero_is_unrated=True)).result == mlsteps.run(spec(SMALL)).result


def test_repeats_are_refused_unless_they_agree_or_a_rule_is_chosen(api):
    twice = [*SMALL, ["A", "x", 1]]
    assert "User 'A' rated item 'x' more than once, with 5 and 1" in str(api.refusal(spec(twice)))
    for ratings, rule, total in ((twice, "last", 13), (twice, "mean", 15), (SMALL * 2, "refuse", 17)):
        assert mlsteps.run(spec(ratings, repeats=rule, test_share=0)).result["mean"] == approx(total / 5)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (spec([]), "no ratings yet"),
        (spec([["A", "x", 0]], zero_is_unrated=True), "but zeros"),
        (spec([["A", "x"]]), "data.ratings.0"),
        (spec([["A", "x", None]]), "leave the rating out"),
        (spec([[["A"], "x", 1]]), "A name is"),
        (spec([["A", " ", 1]]), "A name is"),
        (spec([["A", "x", 1]] * 100_001), "the limit is 100,000"),
        (spec([[user, "x", 1] for user in range(5001)]), "5,001 users"),
        (spec([["A", item, 1] for item in range(10_001)]), "10,001 items"),
        (spec({"preset": "homework", "n": 5}), "data.n"),
        (spec({"preset": "tastes"}, user="User Aa"), "Did you mean"),
    ],
)
def test_bad_data_is_refused_with_its_cause(api, given, cause):
    assert cause in str(api.refusal(given))


def read(client, text, **query):
    reply = client.post("/api/ratings/read", content=text, params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        CSV.partition("\n")[2],
        CSV + "C,x,\n",
        "Rating;when;movieId;userId\n" + "".join(f"{r},0;7;{i};{u}\n" for u, i, r in SMALL),
        "".join(f"{u}\t{i}\t{r}\t881250949\n" for u, i, r in SMALL),
        ",x,y,z\nA,5,1,\nB,4,2,5\n",
    ],
)
def test_files_of_each_shape_give_the_same_ratings(client, text):
    assert read(client, text)["data"] == {"ratings": SMALL, "users": ["A", "B"], "items": ["x", "y", "z"]}


def test_a_file_with_a_fault_says_what_it_is(client):
    assert "only 2 columns" in read(client, "a,b\n1,2\n3,4\n")["problem"]["message"]
    assert "'user' is not" in read(client, CSV, column=["rating", "item", "user"])["problem"]["message"]
    found = read(client, CSV + "A,x,0\n")
    assert (found["zeros"], found["problem"]["field"]) == (1, "params.repeats")


def test_a_file_a_frame_and_an_array_give_the_same_run(tmp_path):
    expected = mlsteps.run(spec(SMALL)).result
    (tmp_path / "ratings.csv").write_text(CSV + "A,z,0\n")
    done = command_line(
        "run", "recommender", tmp_path / "ratings.csv", "--set", "zero_is_unrated=true", "--result"
    )
    assert json.loads(done.stdout)["result"] == expected
    frame = pd.DataFrame(SMALL, columns=["user", "item", "rating"])
    wide = frame.pivot(index="user", columns="item", values="rating")
    for table in (
        frame,
        frame[["rating", "item", "user"]],
        pd.DataFrame(SMALL),
        wide,
        SMALL,
        wide.to_numpy(),
    ):
        assert mlsteps.run("recommender", table).result["predictions"] == expected["predictions"]
    assert mlsteps.run("recommender", frame, columns=["item", "user", "rating"]).result["users"] == list(
        "xyz"
    )


@pytest.mark.parametrize("method", METHODS)
def test_a_file_of_100_000_ratings_runs_in_a_window(client, api, method):
    made = client.post("/api/ratings/listed", json={"preset": "tastes", "n": 100_000}).json()
    data = read(client, "".join(f"{user}\t{item}\t{value}\n" for user, item, value in made["ratings"]))[
        "data"
    ]
    run = api.stream(spec(data, method=method), at="end")
    assert run.start["scene"]["panels"][0]["title"] == "14 of 1,000 users, 10 of 1,700 items"
    assert run.status in ("converged", "finished")
    assert run.result["test_error"] < 0.6 * run.result["item_means_error"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Up,Jaws,Heat\nAnn,5,,1\nBo,,3,2\nCy,4,2,\n",
        "Up,Jaws,Heat,Name\n5,,1,Ann\n,3,2,Bo\n4,2,,Cy\n",
        "Name,Up,Jaws,Heat,Remark\nAnn,5,,1,good\nBo,,3,2,\nCy,4,2,,\n",
        "Sent,Name,Up,Jaws,Heat\n2024-05-01 10:00,Ann,5,,1\n2024-05-01 10:07,Bo,,3,2\n2024-05-02 09:30,Cy,4,2,\n",
    ],
)
def test_a_row_a_user_is_read_wherever_the_names_are(api, text):
    assert api.client.post("/api/ratings/read", content=text).json()["data"] == {
        "users": ["Ann", "Bo", "Cy"],
        "items": ["Up", "Jaws", "Heat"],
        "ratings": [
            ["Ann", "Up", 5],
            ["Ann", "Heat", 1],
            ["Bo", "Jaws", 3],
            ["Bo", "Heat", 2],
            ["Cy", "Up", 4],
            ["Cy", "Jaws", 2],
        ],
    }


def test_whole_numbers_before_the_names_are_not_guessed_at(api):
    text = "No,Name,Up,Jaws\n1,Ann,5,1\n2,Bo,3,2\n3,Cy,4,2\n"
    assert (
        "put 'Name' first" in api.client.post("/api/ratings/read", content=text).json()["problem"]["message"]
    )
