"""Quoted numbers, against a run that is worked by hand in `support.py`."""

import pytest

from mlsteps.lessons.checking import check
from tests.lessons.support import FOUR, block, written


def faults(folder, prose, *lines, strict=True):
    return [
        fault.message
        for fault in check(written(folder, f"{prose}\n\n{block(FOUR, 'name: a', *lines)}"), strict)
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "tie"),
    [
        ("1", "2", "inertia"),
        ("10.5", "10.4", "centres.1.0"),
        ("7.33", "7.34", "centres.1.0@2"),
        ("7", "7.0", "centres.1.0@2"),
        ("(0.5, 0)", "(0.5, 1)", "centres.0"),
        ("50%", "5%", "centres.0.0"),
        ("two", "three", "labels.count=1"),
        ("$4$", "−4", "n"),
        ("converged", "diverged", "status"),
        ("101", "1", "inertia?k=1&centres=null"),
    ],
)
def test_a_quote_must_be_the_runs_to_the_digits_shown(tmp_path, right, wrong, tie):
    assert faults(tmp_path, f"[{right}](#a:{tie})") == []
    (message,) = faults(tmp_path, f"[{wrong}](#a:{tie})")
    assert message.startswith(f"The prose says {wrong}, but")


@pytest.mark.parametrize(
    "prose",
    [
        "It falls to 3.5.",
        "## After 35 steps",
        "`k = 35`",
        "$E = 3.5$",
        "$$E = \\frac{35}{n}$$",
        "| a |\n|---|\n| 35 |",
        "[step 35](#a@1)",
        "[3.5](#)\n\n## Later\n\n$E = 3.5$",
        block("Why?", "- [x] A", "- [ ] B", "  It is 35.", kind="question"),
    ],
)
def test_a_number_tied_to_nothing_is_a_fault_when_strict(tmp_path, prose):
    (message,) = faults(tmp_path, prose)
    assert "tied to nothing" in message
    assert faults(tmp_path, prose, strict=False) == []


def test_the_second_run_of_a_comparison_can_be_quoted(tmp_path):
    assert (
        faults(tmp_path, "[101](#a:versus.inertia) beside [1](#a:inertia)", "versus: k=1;init=kmeans++") == []
    )
    assert "is 101" in faults(tmp_path, "[1](#a:versus.inertia)", "versus: k=1")[0]
    assert "no second run" in faults(tmp_path, "[1](#a:versus.inertia)")[0]
    assert "In the second run" in faults(tmp_path, "", "versus: k=5")[0]


def test_names_algebra_and_marked_numbers_need_no_tie(tmp_path):
    assert faults(tmp_path, "L2 in 3-D since [1957](#): $x_1^2 = 10.5$ at [10.5](#a:centres.1.0).") == []


def test_a_value_or_step_that_the_run_lacks_is_named(tmp_path):
    assert "Did you mean 'inertia'" in faults(tmp_path, "[1](#a:inertai)")[0]
    assert "no step 99" in faults(tmp_path, "[1](#a:inertia@99)")[0]
    assert "no step 99" in faults(tmp_path, "", "step: 99")[0]
    assert "tied to nothing" in faults(tmp_path, "", "caption: It is 35.")[0]
