"""Two runs side by side."""

import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from mlsteps.comparisons import READY
from mlsteps.links import read_link
from tests.browser.exported import open_offline
from tests.browser.hands import POINTS, points_of
from tests.browser.player import Player
from tests.browser.test_for_everyone import audit  # noqa: F401
from tests.support import ROOT

RINGS = "kmeans?data=rings&k=2&init=random&versus=dbscan;eps=0.9"
FIGURE = "(window.studio ?? window.embedded).figure"


class Compared(Player):
    def settle(self, step=None):
        self.page.wait_for_function(
            f"""() => ({FIGURE}.comparison?.figures ?? [{FIGURE}]).every(({{session, stage}}) =>
                !session.waiting && (session.problem || session.run.end) && stage.element.dataset.drawn)"""
        )
        return self

    def each(self, expression):
        """Of each side's figure, `f`."""
        return self.page.evaluate(f"{FIGURE}.comparison.figures.map((f) => {expression})")

    def side(self, number):
        return self.page.get_by_role("group", name=f"Run {number}", exact=True)

    @property
    def titles(self):
        return self.page.locator(".side-title b").all_text_contents()

    @property
    def steps(self):
        return self.each("Number(f.stage.element.dataset.drawn)")

    @property
    def windows(self):
        return self.each(
            "['x', 'y'].map((s) => f.stage.plots.get('data').frame[s].axis).map((a) => [a.lo, a.hi])"
        )

    def spot(self, side, x, y):
        return self.each(
            f"""{{
                const {{canvas, frame}} = f.stage.plots.get("data");
                const {{left, top}} = canvas.getBoundingClientRect();
                return [left + frame.x({x}), top + frame.y({y})];
            }}"""
        )[side]

    def second(self, setting, value):
        field = self.page.get_by_role("group", name="Settings of run 2").get_by_role("textbox", name=setting)
        field.fill(str(value))
        field.press("Enter")
        field.blur()
        return self.settle()

    def choose(self, entry):
        self.button("Compare").click()
        self.page.locator("#compare-menu").get_by_text(entry).click()


@pytest.fixture
def both(page, server):
    return Compared(page, server)


@pytest.fixture
def six(both):
    """The six points in two clusters, beside the same in one."""
    both.open("/play/kmeans?k=2&centres=[4,1],[6,9]&versus=k=1;centres=[[10,1]]")
    data = {"points": POINTS, "frame": [-2, 12, -2, 12]}
    both.page.evaluate("(data) => studio.session.load({...studio.session.spec, data}, {step: 'end'})", data)
    return both.settle()


@pytest.mark.parametrize("side", [0, 1])
def test_both_results_follow_a_drag_on_either_side_on_axes_that_stay(six, side):
    windows, mouse = six.windows, six.page.mouse
    assert windows[0] == windows[1]
    mouse.move(*six.spot(side, 1, 3))
    mouse.down()
    mouse.move(*six.spot(side, -2, 3), steps=4)
    six.page.wait_for_function(
        """() => studio.figure.sessions.every(({moment}, side) =>
            moment.record.state.centres.some(([x]) => Math.abs(x - [0, 4][side]) < 0.03))"""
    )
    mouse.up()
    assert six.settle().windows == windows
    assert six.each("f.session.atEnd && !f.session.dragging") == [True, True]
    six.page.keyboard.press("Control+z")
    assert six.settle().each("f.session.run.spec.data.points") == [POINTS, POINTS]


def test_the_sidebars_tool_adds_and_erases_on_the_second_side(six):
    six.page.mouse.click(*six.spot(1, 4, 10))
    assert six.settle().each("f.session.run.data.x.length") == [7, 7]
    six.press("Erase").page.mouse.click(*six.spot(1, 0, 0))
    assert points_of(six.settle()) == [*POINTS[1:], [4, 10]]
    six.press("Clear")
    for x in (1, 5):
        six.page.mouse.click(*six.spot(1, x, 5))
        six.settle()
    assert six.each("f.session.moment && f.session.run.data.x.length") == [2, 2]


def test_zooming_one_side_zooms_the_other(six):
    before = six.windows
    six.side(2).get_by_role("button", name="Zoom in").click()
    left, right = six.settle().windows
    assert left == right != before[0]
    six.side(1).get_by_role("button", name="Fit").click()
    assert six.settle().windows == before


def test_one_algorithm_goes_step_for_step_and_the_shorter_waits(both):
    both.open("/play/gradient-descent?tolerance=0&max_iterations=3&versus=max_iterations=20")
    short, long = both.each("f.session.run.last")
    assert short < long == both.last
    assert both.press("Next step").steps == [1, 1]
    assert both.seek(short + 2).steps == [short, short + 2]
    assert [both.side(side).locator(".ending").count() for side in (1, 2)] == [1, 0]
    both.page.evaluate("studio.session.set({max_iterations: 30})")
    assert both.settle().steps == [short + 2, short + 2]


def test_two_algorithms_play_to_their_ends_together(both):
    both.open(f"/play/{RINGS}&step=150")
    lasts = both.each("f.session.run.last")
    assert both.titles == ["k-means", "DBSCAN"]
    assert both.steps == [150 * lasts[0] // lasts[1], 150]
    assert both.windows[0] == both.windows[1]
    both.page.get_by_label("Speed").select_option("250")
    both.button("Play").click()
    expect(both.side(2)).to_contain_text("Found 2 clusters")
    expect(both.side(1)).to_contain_text("Converged")
    assert both.settle().steps == lasts


def test_a_copy_is_changed_undone_and_closed(both):
    both.open("/play/knn?k=1&step=2").choose("This run beside a copy")
    expect(both.side(2)).to_contain_text("No setting differs")
    assert both.second("Neighbours k", 15).titles == ["Neighbours k = 1", "Neighbours k = 15"]
    assert both.steps == [2, 2]
    both.page.get_by_label("Algorithm of run 2").select_option(label="Support vector machine")
    assert both.settle().titles == ["k-nearest neighbours", "Support vector machine"]
    both.page.get_by_label("Algorithm of run 2").blur()
    for k in (15, 1):
        both.page.keyboard.press("Control+z")
        assert both.settle().each("f.session.run.spec.params.k") == [1, k]
    both.choose("Stop comparing")
    expect(both.caption).to_have_count(1)
    both.page.wait_for_function(
        "() => location.search.includes('v=1') && !location.search.includes('versus')"
    )
    assert both.press("Next step").step == 3


def test_the_first_algorithm_can_be_changed_and_the_points_stay(six):
    six.page.get_by_label("Algorithm of run 1").select_option(label="DBSCAN")
    six.page.wait_for_url("**/play/dbscan?*")
    six.page.wait_for_selector("body[data-ready]", state="attached")
    assert six.settle().titles == ["DBSCAN", "k-means"]
    assert six.each("[f.session.spec.data.points, f.session.spec.params.k]") == [[POINTS, None], [POINTS, 1]]


def test_a_refusal_on_one_side_leaves_the_other_playing(six):
    six.second("Clusters k", 9)
    expect(six.side(2).get_by_role("status")).to_contain_text("only 6 distinct points")
    assert six.seek(1).steps[0] == 1
    assert six.second("Clusters k", 3).steps == [1, 1]


def test_the_address_holds_both_runs_with_long_values_in_the_fragment(both):
    both.open("/play/knn?k=1&versus=k=15;seed=4&step=3")
    queries = [[i / 7, i / 3] for i in range(9)]
    both.page.evaluate("(queries) => studio.figure.sessions[1].set({queries})", queries)
    both.page.wait_for_url("**#z=*")
    specs, link = both.settle().each("f.session.spec"), both.page.url
    versus = read_link(link).versus
    assert (versus.params["k"], versus.seed) == (15, 4)
    both.button("Share").click()
    expect(both.page.get_by_label("The link")).to_have_value(link)
    both.page.goto("about:blank")
    assert both.open(link.removeprefix(both.server)).each("f.session.spec") == specs
    assert both.steps == [3, 3]


@pytest.mark.parametrize("ready", READY, ids=lambda ready: ready.id)
def test_each_ready_made_comparison_opens_from_the_menu_and_passes_axe(both, audit, ready):  # noqa: F811
    both.open("/play/pca").choose(ready.title)
    both.page.wait_for_url(f"**/{ready.algorithm}?*")
    both.page.wait_for_selector("body[data-ready]", state="attached")
    both.settle().seek(both.last)
    assert both.titles[0] != both.titles[1]
    expect(both.page.locator(".ending")).to_have_count(2)
    both.button("Compare").click()
    expect(both.page.get_by_role("link", name=ready.title)).to_be_visible()
    audit(both.page, crowded=True)


def test_the_clicker_steps_both_and_stays_at_the_end(both):
    both.open("/play/knn?scenario=islands&versus=k=15&present=1").page.keyboard.press("PageDown")
    assert both.settle().steps == [1, 1]
    for key in ("End", "PageDown"):
        both.page.keyboard.press(key)
    assert both.settle().each("[f.session.atEnd, f.session.spec.params.k]") == [[True, 1], [True, 15]]


@pytest.mark.parametrize("width", [700, 320])
def test_an_embed_shows_both_sides_whole(new_page, server, audit, width):  # noqa: F811
    both = Compared(new_page(width, 480), server).open(f"/embed/{RINGS}")
    for step in (0, 100, both.timeline.get_attribute("max")):
        both.seek(step)
        plots = [plot.bounding_box() for plot in both.page.locator("[data-panel=data]").all()]
        player = both.page.locator(".transport").bounding_box()
        assert min(plot["height"] for plot in plots) > 220
        assert plots[1]["x"] + plots[1]["width"] <= width
        assert player["y"] + player["height"] <= 480
    audit(both.page, crowded=True)


def test_an_embed_edits_either_run_and_resets_both(new_page, server):
    both = Compared(new_page(900, 700), server).open(f"/embed/{RINGS}&controls=all&step=5")
    opening = both.each("f.session.spec")
    both.second("Radius ε", 0.2).page.mouse.click(*both.spot(1, 0, 10))
    assert both.settle().each("[f.session.run.data.x.length, f.session.spec.params.eps]") == [
        [301, None],
        [301, 0.2],
    ]
    assert both.press("Reset").each("f.session.spec") == opening
    assert both.step == 5


def saved(both, entry, button, path):
    both.button("Export").click()
    both.page.locator("#export-menu").get_by_text(entry, exact=True).click()
    with both.page.expect_download() as download:
        both.button(button).click()
    download.value.save_as(path)
    return path


def test_a_file_from_the_page_or_the_command_plays_both_offline(six, new_page, tmp_path):
    six.seek(1).page.wait_for_url("**step=1&*")
    captions = six.caption.all_text_contents()
    files = [saved(six, "Web page", "Save page", tmp_path / "page.html"), tmp_path / "command.html"]
    command = [sys.executable, "-m", "mlsteps", "export", six.page.url, "-o", files[1]]
    subprocess.run(command, check=True, cwd=ROOT / "app")
    for file in files:
        page, asked = open_offline(new_page, file)
        page.wait_for_selector("body[data-ready]", state="attached")
        offline = Compared(page, None).settle()
        assert offline.titles == six.titles
        assert offline.caption.all_text_contents() == captions
        assert (offline.press("Next step").steps, asked) == ([2, 2], [])


def test_pictures_hold_both_sides(six, tmp_path):
    drawing = saved(six.seek(1), "Vector picture", "Save SVG", tmp_path / "both.svg").read_text("utf-8")
    assert all(text in drawing for text in ("k = 2", "k = 1", *six.caption.all_text_contents()))
    with Image.open(saved(six, "Animation", "Save GIF", tmp_path / "both.gif")) as gif:
        halves = [(0, 0, gif.width // 2, gif.height // 2), (gif.width // 2, 0, gif.width, gif.height // 2)]
        first = [gif.convert("RGB").crop(half).tobytes() for half in halves]
        gif.seek(gif.n_frames - 1)
        assert all(gif.convert("RGB").crop(half).tobytes() not in first for half in halves)
