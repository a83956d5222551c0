"""The route that shows an algorithm's Python."""

import pytest

from mlsteps.registry import describe, ids
from mlsteps.web.listing import pieces, step_lines
from tests.support import ROOT

EXAMPLE = '''\
def steps(x):
    """Halve it."""
    x = abs(x)
    yield x
    while x > 1:  # not yet
        x /= 2
        yield State(
            x,
        )
        if x < 1:
            yield "é", 0
    x = 0
    yield from rest(x)
'''


def test_a_step_is_its_yield_and_what_leads_up_to_it():
    assert step_lines(EXAMPLE) == [(3, 4), (6, 9), (10, 11), (12, 13)]


def test_words_are_told_by_kind():
    lines = pieces(EXAMPLE)
    assert lines[0] == [("def", "keyword"), (" ", ""), ("steps", "name"), ("(x):", "")]
    assert lines[4][-1] == ("# not yet", "comment")
    assert lines[10][-3:] == [('"é"', "string"), (", ", ""), ("0", "number")]


@pytest.mark.parametrize("algorithm", ids())
def test_each_step_points_into_a_step_of_the_real_file(api, client, algorithm):
    run = api.stream(describe(algorithm)["scenarios"][0]["spec"])
    for module, line in {tuple(step["scene"]["source"]) for step in run.steps}:
        code = client.get(f"/api/source/{module}").raise_for_status().json()
        text = ["".join(piece for piece, _ in pieces) for pieces in code["lines"]]
        assert text == (ROOT / "app" / code["path"]).read_text("utf-8").splitlines()
        assert any(first <= line <= last for first, last in code["steps"])


@pytest.mark.parametrize(
    "module",
    [
        "os",
        "mlsteps.runner",
        "mlsteps.algorithms.kmeans",
        "mlsteps.algorithms.kmeans.absent",
        "mlsteps.algorithms..x",
    ],
)
def test_any_other_module_is_refused(client, module):
    reply = client.get(f"/api/source/{module}")
    assert (reply.status_code, reply.json()["field"]) == (422, "module")
