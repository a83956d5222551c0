import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from mlsteps.data.catalogue import preset_named


def loaded(name):
    return preset_named(name).load({})


def test_the_irises_are_fishers():
    iris, wide = load_iris(), loaded("iris-wide")
    assert np.array_equal(wide.points, iris.data)
    assert np.array_equal(wide.targets, iris.target)
    assert np.array_equal(loaded("iris").points, iris.data[:, 2:])


def test_the_penguins_are_the_published_ones(reference):
    published = pd.read_csv(reference / "published" / "penguins.csv").dropna(subset="bill_length_mm")
    assert np.array_equal(loaded("penguins-wide").points, published.iloc[:, 2:6])
    assert np.bincount(loaded("penguins").targets).tolist() == [151, 68, 123]
    assert loaded("penguins-two").classes == ["Adélie", "Chinstrap"]


@pytest.mark.parametrize(
    ("name", "line", "within"),
    [("faithful", (0.075628, -1.874016), 1e-6), *((f"anscombe-{i}", (0.5, 3), 3e-3) for i in range(1, 5))],
)
def test_the_best_line_is_the_published_one(name, line, within):
    data = loaded(name)
    assert np.polyfit(data.x, data.y, 1) == pytest.approx(line, abs=within)
