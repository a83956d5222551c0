import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mlsteps.core.arrays import Random
from mlsteps.core.splits import folds, split

GROUPS = st.lists(st.integers(0, 4), min_size=1, max_size=80).map(np.array)


def test_the_shares_are_met_to_the_nearest_row():
    parts = split(100, Random(0), test=0.1, validation=0.2)
    assert [len(parts.train), len(parts.validation), len(parts.test)] == [70, 20, 10]
    assert len(split(10, Random(0), test=0.35).test) == 4


def test_rows_sorted_by_class_are_shuffled_and_stratified():
    groups = np.repeat([0, 1, 2], [60, 30, 10])
    parts = split(100, Random(1), test=0.1, validation=0.2, groups=groups)
    assert np.bincount(groups[parts.validation]).tolist() == [12, 6, 2]
    assert np.bincount(groups[parts.test]).tolist() == [6, 3, 1]
    assert parts.test.tolist() != split(100, Random(2), test=0.1, validation=0.2, groups=groups).test.tolist()


@given(GROUPS, st.floats(0, 1), st.floats(0, 1))
def test_each_row_is_in_one_part_and_each_class_is_trained_on(groups, test, validation):
    parts = split(len(groups), Random(0), test=test, validation=validation, groups=groups)
    assert sorted([*parts.train, *parts.validation, *parts.test]) == list(range(len(groups)))
    assert set(groups[parts.train]) == set(groups)


@given(GROUPS, st.integers(2, 10))
def test_folds_differ_by_at_most_one_row_of_each_class(groups, k):
    fold = folds(len(groups), k, Random(0), groups)
    for rows in [fold, *(fold[groups == group] for group in set(groups))]:
        assert np.ptp(np.bincount(rows, minlength=k)) <= 1
