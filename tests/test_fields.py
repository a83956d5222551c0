import numpy as np
import pytest

from mlsteps.scene.fields import Grid, decision_field, score_field

GRID = Grid(np.arange(3.0), np.zeros(1))


def winners(fields):
    return [(field.values > field.outline[0]).tolist() for field in fields]


def test_each_class_owns_the_nodes_where_it_leads():
    shares = np.array([[0.5, 0.2, 0.3], [0.4, 0.7, 0.3], [0.1, 0.1, 0.4]])
    assert winners(decision_field("f", GRID, shares)) == np.eye(3, dtype=bool).tolist()
    assert winners(score_field("f", GRID, np.log(shares))) == np.eye(3, dtype=bool).tolist()


@pytest.mark.parametrize("size", [1e-9, 1, 1e9])
def test_a_score_of_any_size_stays_on_its_side(size):
    assert winners(score_field("f", GRID, np.array([[-size, 0, size]]))) == [[False, True, True]]
