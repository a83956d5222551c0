"""Handles and remedies on the pages about fitting, hierarchies, components and margins."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import marks_of


def pull(player, key, to, panel="data"):
    grip = marks_of(player, panel)[key]
    return player.drag((grip["x"], grip["y"]), to, panel).spec["params"]


def follow(player, remedy, algorithm):
    player.button(remedy).click()
    player.page.wait_for_url(f"**/play/{algorithm}**")
    player.page.wait_for_selector("body[data-ready]", state="attached")
    return player.settle().spec


def test_the_race_starts_where_it_is_dragged(player):
    player.open("/play/optimizers?scenario=bowl")
    assert pull(player, "start", (2, -1))["start"] == pytest.approx([2, -1], abs=0.05)
    player.open("/play/optimizers?scenario=convex")
    assert pull(player, "start", (2, 8))["start"] == pytest.approx([2, 0], abs=0.05)


def test_a_mistake_in_a_formula_is_pointed_to(player):
    player.open("/play/optimizers?scenario=formula")
    field = player.page.get_by_role("textbox", name="Your formula")
    field.fill("x^2 + sinn(y)")
    field.press("Enter")
    expect(player.page.get_by_text("at character 10: x^2 + sin▸n(y)").first).to_be_visible()
    player.type("Your formula", "x^2 + y")
    expect(player.caption).to_contain_text("where f is 10.")


def test_the_highest_degree_follows_a_drag_and_a_remedy(player):
    player.open("/play/polynomial?scenario=underfitting&step=end")
    assert pull(player, "degree", (3.1, 1), "errors")["degree"] == 3
    player.seek(player.last).press("Go up to degree 7")
    assert player.spec["params"]["degree"] == 7


def test_a_polynomial_goes_to_cross_validation_and_its_winner_comes_back(player):
    player.open("/play/polynomial?scenario=ridge&step=end")
    data = player.spec["data"]
    assert follow(player, "Cross-validate", "cross-validation")["data"] == data
    player.seek(player.last)
    best = player.page.evaluate("studio.session.run.end.result.best")
    spec = follow(player, f"Fit degree {best}", "polynomial")
    assert (spec["data"], spec["params"]["degree"], spec["params"]["l2"]) == (data, best, 0.01)


def test_the_winning_k_opens_with_its_points_and_scaling(player):
    player.open("/play/cross-validation?scenario=scaled&step=end")
    spec = follow(player, "Open k-NN with k = 11", "knn")
    assert (spec["data"]["preset"], spec["params"]["k"], spec["params"]["standardize"]) == ("loans", 11, True)


def test_the_cut_follows_a_drag_until_a_number_of_clusters_is_typed(player):
    player.open("/play/hierarchical?scenario=homework&step=end")
    pull(player, "cut-grip", (6, 5), "tree")
    expect(player.caption).to_contain_text("2 clusters, of sizes 3 and 4")
    player.type("Clusters", 5)
    expect(player.caption).to_contain_text("leaves 5 clusters")


def test_the_first_guess_turns_by_either_handle_from_the_first_step(player):
    player.open("/play/pca?scenario=correlated")
    mean = marks_of(player)["mean"]
    across, up = pull(player, "turn", (mean["x"] + 2, mean["y"] - 1))["direction"]
    assert up / across == pytest.approx(-0.5, abs=0.03)
    params = pull(player, "angle", (60, 0.5), "angles")
    assert (params["angle"], params["direction"]) == (pytest.approx(60, abs=2), None)


@pytest.mark.parametrize(
    ("remedy", "algorithm"), [("Cluster with k-means", "kmeans"), ("Classify with k-NN", "knn")]
)
def test_the_projection_is_handed_on(player, remedy, algorithm):
    player.open("/play/pca?scenario=iris&step=end")
    data = follow(player, remedy, algorithm)["data"]
    assert len(data["points"]) == 150
    assert data["points"][0] == pytest.approx([-2.684, 0.319], abs=1e-3)  # as scikit-learn has it


def test_moving_a_support_vector_changes_the_margin(player):
    player.open("/play/svm?scenario=widest&step=end")
    expect(player.caption).to_contain_text("3 support vectors")
    before = marks_of(player)["title"]["text"]
    row = player.page.evaluate("studio.session.run.end.result.support[0]")
    x, y = (marks_of(player)["points"][axis][row] for axis in "xy")
    player.drag((x, y), (x - 0.4, y - 0.4))
    assert marks_of(player)["title"]["text"] != before


def test_a_short_log_axis_has_ticks_along_its_whole_length(player):
    player.open("/play/polynomial")
    ticks = player.page.evaluate("""async () =>
        (await import('../static/js/draw/scale.js')).ticksOf({lo: 0.11, hi: 3.9, log: true}, 3)""")
    assert [text for _, text in ticks] == ["0.2", "0.5", "1", "2"]


def test_tick_labels_never_overlap_on_a_short_axis(player):
    player.open("/play/polynomial")
    heights = player.page.evaluate("""async () => {
        const {drawAxes} = await import('../static/js/draw/axes.js');
        const {scaleOf} = await import('../static/js/draw/scale.js');
        const {theme} = studio.figure.stage.plots.get('data').frame;
        const [ctx, heights] = [document.createElement('canvas').getContext('2d'), []];
        ctx.fillText = (text, x, y) => text && heights.push(y);
        drawAxes({
            ctx, theme, box: {left: 40, right: 200, top: 0, bottom: 24},
            x: scaleOf({label: '', lo: 0, hi: 1, ticks: []}, 40, 200),
            y: scaleOf({label: '', lo: -1800, hi: 1800}, 24, 0),
        });
        return heights;
    }""")
    assert len(heights) == 2
    assert heights[0] - heights[1] >= 12


def test_pca_offers_an_angle_only_in_the_plane_and_colours_classes_there_too(player):
    angle = player.page.get_by_role("textbox", name="First guess, degrees")
    assert set(marks_of(player.open("/play/pca?data=iris"))["points"]["group"]) == {0, 1, 2}
    expect(angle).to_be_visible()
    player.press("Irises")
    expect(angle).to_have_count(0)
