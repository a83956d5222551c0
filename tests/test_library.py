import numpy as np
import pytest

import mlsteps

POINTS = np.array([[0, 0], [0, 1], [9, 0], [9, 1]])


def test_one_call_gives_the_result_and_the_steps():
    run = mlsteps.run("kmeans", POINTS, centres=POINTS[[0, 2]])
    assert run.result["centres"] == [[0, 0.5], [9, 0.5]]
    assert [step["phase"] for step in run] == ["place", "assign", "update", "assign"]


def test_a_spec_runs_as_it_does_over_http(api):
    spec = {"algorithm": "kmeans", "seed": 3, "data": {"preset": "moons"}}
    assert list(mlsteps.run(spec)) == api.stream(spec, scene=False).steps


@pytest.mark.parametrize(
    ("points", "said"), [([[1, 2], [3]], "length"), ([[1, 2], [3, np.nan]], "nan is not a number")]
)
def test_bad_points_are_refused(points, said):
    with pytest.raises(mlsteps.Refusal, match=said):
        mlsteps.run("kmeans", points, k=1)
