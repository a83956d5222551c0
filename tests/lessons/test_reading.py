"""A lesson's file, as an author writes it."""

import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlsteps.lessons.checking import check
from tests.lessons.support import DOT, FOUR, SHOPS, block, written
from tests.support import ROOT, scenario


def only(lesson):
    assert lesson.faults == []
    (figure,) = lesson.figures.values()
    return figure


@pytest.mark.parametrize(
    "lines",
    [
        ["algorithm: kmeans", "data: rings", "k: 2", "step: 3"],
        ["https://example.org/ml/play/kmeans?data=rings&k=2&step=3"],
        ["link: /embed/kmeans?data=rings&k=5", "# a comment", "k: 2", "step: 3"],
        ['{"algorithm": "kmeans",', ' "params": {"k": 2}, "data": {"preset": "rings"}}', "step: 3"],
        ['{"algorithm": "kmeans", "params": {"k": 2}, "data": {"preset": "rings"}, "step": 3}'],
    ],
)
def test_lines_a_link_and_a_spec_say_the_same(tmp_path, lines):
    figure = only(written(tmp_path, block(*lines)))
    assert (figure.spec["params"]["k"], figure.spec["data"]["preset"], figure.step) == (2, "rings", 3)


def test_a_scenario_is_named_and_then_changed(tmp_path):
    figure = only(
        written(tmp_path, block("algorithm: gradient-descent", "scenario: ravine", "max_iterations: 7"))
    )
    assert (
        figure.spec["params"].items()
        >= (scenario("gradient-descent", "ravine")["params"] | {"max_iterations": 7}).items()
    )


def test_points_come_from_a_file_beside_the_lesson(tmp_path):
    (tmp_path / "my data").mkdir()
    (tmp_path / "my data" / "shops 1.csv").write_text(SHOPS)
    lines = ["algorithm: knn", "k: 1", "file: my data\\shops 1.csv", "x: Sales", "y: Staff", "label: Region"]
    data = only(written(tmp_path, block(*lines))).spec["data"]
    assert (data["points"], data["labels"][1:3]) == ([[3, 1], [5, 2], [7, 3], [9, 4]], ["North", "South"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_as_it_was_saved(tmp_path, encoding, newline):
    text = "# Café – one\n\n" + block("algorithm: kmeans", "k: 2") + block("algorithm: kmeans", "k: 0")
    lesson = written(tmp_path, text.replace("\n", newline).encode(encoding), "week 1.md")
    assert (lesson.title, len(lesson.figures), [fault.line for fault in lesson.faults]) == (
        "Café – one",
        1,
        [9],
    )


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (block("algorithm: kmaens"), 1, "Did you mean 'kmeans'"),
        (block("algorithm: kmeans", "captoin: A"), 2, "Did you mean 'caption'"),
        (block("algorithm: kmeans", "seed: 1", "k: -1"), 3, "params.k"),
        (block("algorithm: kmeans", "k: 1", "k: 2"), 3, "twice"),
        (block("algorithm: kmeans", "k = 2"), 2, "name: value"),
        (block("algorithm: kmeans", "step: soon"), 2, "step's number"),
        (block("algorithm: kmeans", "panels: dta"), 2, "Did you mean 'data'"),
        (block("algorithm: kmeans", "settings: k, eps"), 2, "no setting 'eps'"),
        (block("algorithm: kmeans", "file: gone.csv"), 2, "no file 'gone.csv'"),
        (block("algorithm: kmeans", "file: shops.csv", "x: Staf", "y: Sales"), 3, "Staff"),
        (block("algorithm: kmeans", "x: Staff"), 2, "file: sales.csv"),
        (block("step: 2", "{", '"algorithm": "kmeans"', '"seed": 1}'), 4, "not JSON"),
        (block('{"algorithm": "kmeans", "seed": NaN}'), 1, "seed"),
        (block("/play/kmeans?v=1&k=2"), 1, "damaged"),
        (block(), 0, "Say what to run"),
        (block("Why?", "- [ ] A", "- [ ] B", kind="question"), 2, "exactly one"),
        (block("Why?", "- [x] A", kind="question"), 1, "two choices"),
        (block("Why?", "- [x] A", "So.", "- [ ] B", kind="question"), 3, "Indent"),
        (
            block("Why?", "- [x] A", "- [ ] B", "", "See [1](#no:cost).", kind="question"),
            5,
            "no figure named",
        ),
        ("One line,\nand ![a tree](tree.png)", 1, "no file 'tree.png'"),
        ("![a tree](https://example.org/tree.png)", 0, "another site"),
    ],
)
def test_a_fault_has_its_file_and_line_and_spares_the_rest(tmp_path, text, line, words):
    (tmp_path / "shops.csv").write_text(SHOPS)
    lesson = written(tmp_path, f"# Title\n\n{text}\n\n{block(FOUR)}")
    (fault,) = lesson.faults
    assert str(fault).startswith(f"week.md:{3 + line}: ")
    assert words in fault.message
    assert f"week.md:{3 + line}" in lesson.html
    assert len(lesson.figures) == 1


def test_html_stays_text_and_a_script_is_no_link(tmp_path):
    tag = "<img src=x onerror=alert(1)>"
    text = f"# {tag}\n\n{tag} ${tag}$ [a](javascript:alert(1)) <javascript:alert(1)>\n\n$${tag}$$\n\n"
    text += (
        block(FOUR, f"caption: {tag}")
        + block(tag)
        + block(tag, f"- [x] {tag}", "- [ ] B", tag, kind="question")
    )
    html = written(tmp_path, text).html
    assert "<img" not in html
    assert "href" not in html
    assert html.count("&lt;img") == 9


def test_money_is_not_maths(tmp_path):
    html = written(tmp_path, "From $5 to $10, and $x_1 * y_2$.").html
    assert re.findall('class="tex">(.*?)<', html) == ["x_1 * y_2"]


@pytest.mark.parametrize(
    "way", ["../out", "inner/../../out", "..\\out", "{outside}/out", "link", "linked/out"]
)
def test_nothing_outside_the_folder_is_read(tmp_path, way):
    (folder := tmp_path / "lessons" / "inner").mkdir(parents=True)
    folder = folder.parent
    for suffix, content in ((".csv", SHOPS), (".svg", DOT)):
        (tmp_path / f"out{suffix}").write_text(content)
        (folder / f"link{suffix}").symlink_to(tmp_path / f"out{suffix}")
    (folder / "linked").symlink_to(tmp_path)
    way = way.format(outside=tmp_path)
    lesson = written(folder, block("algorithm: kmeans", f"file: {way}.csv") + f"![a]({quote(way)}.svg)")
    assert ["outside the lesson's folder" in fault.message for fault in lesson.faults] == [True, True]


def test_the_size_limits_are_stated(tmp_path):
    assert "2 MB" in written(tmp_path, "word " * 500_000).faults[0].message
    (tmp_path / "big.png").write_bytes(bytes(9 * 2**20))
    (fault,) = written(tmp_path, "![a](big.png)\n![again](big.png)").faults
    assert (fault.line, "16 MB" in fault.message) == (2, True)


PIECES = ["```mlsteps", "```question", "```", "algorithm: kmeans", "k: 2", "name: a", "{", '{"algorithm": 3}', "- [x] A",
          "- [ ] B", "[1](#a:k@1?k=x)", "[1](#a:centres.9)", "![](%00.png)", "$$", "> ```mlsteps", "---", "#", "file:",
          "caption: [2](#a:k)", "versus: k=3", "/play/kmeans?k=", '{"algorithm": "kmeans", "data": null}', ""]  # fmt: skip


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=4), max_size=4))
def test_no_text_raises(tmp_path, blocks):
    text = "".join(
        block("algorithm: kmeans", *rows) + block(*rows) + "\n".join([*rows, ""]) for rows in blocks
    )
    assert all(
        1 <= fault.line <= len(text.splitlines()) for fault in check(written(tmp_path, text), strict=True)
    )


def test_the_example_in_the_manual_has_no_fault(tmp_path):
    example = re.search(r"````markdown\n(.*?)````", (ROOT / "docs/lessons.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    lesson = written(tmp_path, example)
    assert (check(lesson), len(lesson.figures), lesson.questions) == ([], 1, 1)
