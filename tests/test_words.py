import pytest

from mlsteps.core.words import digits_apart, letter, num, percent, plus
from mlsteps.scene import tex


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.1 + 0.2, "0.3"),
        (-0.25, "−0.25"),
        (-0.0, "0"),
        (100, "100"),
        (99.96, "100"),
        (44448.455, "44,448"),
        (0.00012345, "0.000123"),
        (-2.5e-7, "−2.5×10⁻⁷"),
        (1e100, "1×10¹⁰⁰"),
    ],
)
def test_numbers_read_as_people_write_them(value, text):
    assert num(value) == text


def test_a_negative_term_takes_a_minus():
    assert f"2x {plus(-0.25)}" == "2x − 0.25"


def test_close_numbers_get_the_digits_that_tell_them_apart():
    assert digits_apart(2.1001, 2.1002) == 5
    assert percent(0.9996) == "99.96%"


def test_clusters_are_named_like_spreadsheet_columns():
    assert [letter(index) for index in (0, 25, 26, 27)] == ["A", "Z", "AA", "AB"]


def test_text_in_a_formula_stays_text():
    assert tex.text(r"}\href{$x_1}") == r"\text{\}\textbackslash{}href\{\$x\_1\}}"


def test_a_vectors_only_commas_part_its_entries():
    assert tex.vector([201, 4202]) == r"({201},\, {4202})"
