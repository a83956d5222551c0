"""Changing the data and the settings while a run is showing."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import POINTS, clustered, marks_of, opened, pen, phone, points_of, swipe, window_of

LABELS = ["Bad"] * 3 + ["Good"] * 3


def centres(player):
    return player.page.evaluate("studio.session.moment.record.state.centres")


def test_the_result_follows_a_drag_over_a_ghost_on_axes_that_stay(player):
    clustered(player)
    axes, mouse = window_of(player), player.page.mouse
    mouse.move(*player.pixel(1, 3))
    mouse.down()
    mouse.move(*player.pixel(-2, 3), steps=4)
    player.page.wait_for_function("() => Math.abs(studio.session.moment.record.state.centres[0][0]) < 0.03")
    mouse.up()
    assert window_of(player) == axes
    assert player.step == player.last
    ghost = marks_of(player)["centres ghost"]
    assert (ghost["x"][0], ghost["opacity"]) == (1, 0.25)
    player.press("Previous step")
    assert "centres ghost" not in marks_of(player)


def test_a_handle_and_a_slider_keep_the_step_and_the_arrow_keys(player):
    page = player.open("/play/gradient-descent?scenario=good-rate&step=7").page
    before = player.spec["params"]
    intercept, slope = before["start"]
    player.drag((slope, intercept), (slope + 1, intercept - 1), "surface")
    assert player.spec["params"]["start"] == pytest.approx([intercept - 1, slope + 1], abs=0.03)
    page.keyboard.press("ArrowRight")
    assert player.settle().step == 8
    page.get_by_role("slider", name="Learning rate").click(position={"x": 110, "y": 12})
    assert player.settle().spec["params"]["learning_rate"] != before["learning_rate"]
    assert player.step == 8


def test_an_edit_at_an_end_given_as_a_number_stays_at_the_end(player):
    last = player.open("/play/gradient-descent?scenario=good-rate").last
    player.open(f"/play/gradient-descent?scenario=good-rate&step={last}").type("Learning rate α", 0.05)
    assert player.step == player.last > last


def test_a_late_reply_never_overwrites_a_newer_one(player):
    page, held = player.open("/play/kmeans?step=end").page, []
    page.route("**/api/run", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/api/run"):
        page.evaluate("studio.session.set({k: 5})")
    late = page.request.post(f"{player.server}/api/run", data=player.spec)
    player.type("Clusters k", 2)
    held[0].fulfill(response=late)
    page.wait_for_load_state("networkidle")
    assert len(centres(player)) == 2


def test_a_drag_has_one_request_in_flight_and_then_asks_for_the_newest(player):
    page, held = clustered(player).page, []
    page.route("**/api/run?at=*", lambda route: held.append(route))
    page.mouse.move(*player.pixel(1, 3))
    page.mouse.down()
    page.mouse.move(*player.pixel(1, 8), steps=5)
    assert points_of(player)[2] == [1, 8]
    assert len(held) == 1
    with page.expect_request("**/api/run?at=*") as newest:
        held[0].continue_()
    assert newest.value.post_data_json["data"]["points"][2] == pytest.approx([1, 8], abs=0.05)


def test_axes_make_room_after_a_slider_spreads_the_data(player):
    player.open("/play/kmeans?data=blobs&noise=0.05")
    player.page.evaluate(
        """() => {
            studio.session.edit({data: {...studio.session.spec.data, noise: 1}}, {drag: true});
            studio.session.release();
        }"""
    )
    *_, bottom, top = window_of(player)
    heights = player.page.evaluate("[...studio.session.run.data.y]")
    assert bottom <= min(heights) < max(heights) <= top


def test_brushes_spray_relabel_and_erase_and_each_stroke_is_one_undo(player):
    opened(player, "knn", labels=LABELS, k=1, queries=[[11, 11]])
    states = [player.spec["data"]]
    player.press("Spray").drag((-1, 8), (3, 8))
    states.append(player.spec["data"])
    sprayed = states[-1]["points"][6:]
    assert len(sprayed) > 10
    assert all(-2 < x < 4 and 7 < y < 9 for x, y in sprayed)
    assert set(states[-1]["labels"][6:]) == {"Bad"}
    player.press("Relabel").press("Good").drag((-1, 0), (3, 0))
    states.append(player.spec["data"])
    assert states[-1]["labels"][:3] == ["Good", "Good", "Bad"]
    player.press("Erase").drag((6, 6), (10, 6))
    states.append(player.spec["data"])
    assert states[-1]["points"][:4] == [*POINTS[:3], POINTS[5]]
    assert player.press("Clear").spec["data"]["points"] == []
    assert [player.press("Undo").spec["data"] for _ in states] == states[::-1]
    assert player.press("Redo").spec["data"] == states[1]


def test_keys_undo_and_redo_a_setting_and_a_change_of_scenario(player):
    keys = player.open("/play/kmeans?scenario=rings&step=3").page.keyboard
    player.press("Farthest").press("It works")
    keys.press("Control+z")
    assert (player.settle().spec["params"]["init"], player.step) == ("farthest", 3)
    keys.press("Control+z")
    expect(player.button("Rings defeat it")).to_have_attribute("aria-pressed", "true")
    keys.press("Control+Shift+z")
    assert player.settle().spec["params"]["init"] == "farthest"


def test_the_picker_shows_each_shape_and_a_new_class_takes_the_last(player):
    opened(player, "knn", labels=LABELS, k=1, queries=[[11, 11]])
    picker = player.page.get_by_role("group", name="Class to draw with").get_by_role("button")
    expect(picker).to_have_text(["Bad", "Good", "Other"])
    corners = "(all) => all.map((button) => button.querySelector('polygon')?.points.length ?? 0)"
    assert picker.evaluate_all(corners) == [0, 3, 4]
    player.press("Other").click(0, 9)
    assert player.page.evaluate("studio.session.run.data.classes") == ["Bad", "Good", "Other"]


def test_an_empty_or_one_class_plot_invites_the_next_click(player):
    plot = opened(player, "knn", labels=LABELS, k=1).press("Clear").page.locator("[data-panel=data]")
    expect(plot).to_contain_text("Click anywhere to add a point of class Bad")
    expect(player.page.get_by_role("alert")).to_have_count(0)
    player.click(5, 5).press("Switch to Good").click(8, 2)
    expect(plot.locator(".invitation")).to_have_count(0)
    assert player.page.evaluate("studio.session.run.data.classes") == ["Bad", "Good"]


def test_a_click_before_a_preset_arrives_does_not_bring_back_the_old_points(player):
    page = clustered(player).page
    page.route("**/api/run", lambda route: None)
    page.get_by_role("group", name="Presets").get_by_role("button").first.click()
    page.mouse.click(*player.pixel(0, 9))
    assert "points" not in player.spec["data"]


def test_the_keyboard_adds_moves_and_removes_points(player):
    keys = clustered(player).page.keyboard
    player.page.get_by_role("button", name="Cursor on").focus()
    keys.press("Enter")
    assert points_of(player.settle()) == [*POINTS, [5, 5]]
    for key in ["k", *["Shift+ArrowUp"] * 4]:
        keys.press(key)
    assert points_of(player.settle())[6] == [5, 6]
    for key in ("j", "Delete"):
        keys.press(key)
    assert points_of(player.settle()) == [*POINTS[1:], [5, 6]]


def test_a_pen_drags_a_point_and_a_right_click_removes_it(player):
    pen(clustered(player).page, player.pixel(1, 3), player.pixel(1, 6))
    assert points_of(player.settle())[2] == [1, 6]
    assert len(points_of(player.click(1, 6, button="right"))) == 5


def test_a_finger_drags_a_point_sprays_and_otherwise_scrolls(new_page, server):
    player = clustered(phone(new_page, server))
    page = player.page
    swipe(page, (player.pixel(8, 9), player.pixel(8, 11)))
    assert points_of(player.settle())[5] == [8, 11]
    player.button("Spray").tap()
    swipe(page, (player.pixel(0, 6), player.pixel(0, 11)))
    sprayed = points_of(player.settle())
    assert (len(sprayed) > 10, page.evaluate("scrollY")) == (True, 0)
    player.button("Add").tap()
    swipe(page, (player.pixel(11, 0), player.pixel(11, 9)))
    page.wait_for_function("() => scrollY > 50")
    assert points_of(player) == sprayed


def test_an_embed_with_all_controls_has_points_that_move(player):
    page = player.page
    page.goto(f"{player.server}/embed/perceptron?data=and&controls=all")
    player.settle()
    page.wait_for_load_state("networkidle")
    box = page.locator("[data-panel=data]").bounding_box()
    page.keyboard.press("j")
    expect(page.locator(".why")).to_be_visible()
    point = page.get_by_role("button", name="Cursor on").first.bounding_box()
    page.mouse.move(point["x"] + point["width"] / 2, point["y"] + point["height"] / 2)
    page.mouse.down()
    with page.expect_request("**/api/run?at=*") as asked:
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    first, *rest = asked.value.post_data_json["data"]["points"]
    assert first == pytest.approx([0.5, 0.5], abs=0.3)
    assert sorted(rest) == [[0, 1], [1, 0], [1, 1]]


def test_a_reload_keeps_an_edit_made_a_moment_before(player):
    page = clustered(player, step=2).page
    page.evaluate("() => { studio.editor.add([[5, 5]]); window.old = true; location.reload(); }")
    page.wait_for_function("() => !window.old && document.body?.dataset.ready === ''")
    assert (points_of(player.settle()), player.step) == ([*POINTS, [5, 5]], 2)


def test_a_reload_keeps_data_too_large_for_an_address(player):
    page = player.open("/play/kmeans?data=blobs&n=100000&max_iterations=1").page
    # Numbers of full length, which do not compress.
    page.evaluate(
        "studio.editor.change(({points}) => ({points: points.map((p, i) => p.map((v) => v + Math.sin(i)))}))"
    )
    page.evaluate("studio.editor.move(0, [4.25, 4.5])")
    expect(page.get_by_text("too large for a link")).to_be_attached()
    page.reload()
    player.settle(0)
    assert page.evaluate("[studio.session.run.data.x.length, studio.session.run.data.x[0]]") == [
        100_000,
        4.25,
    ]


def test_another_link_in_the_same_tab_is_not_taken_for_a_reload(player):
    page = clustered(player).page
    page.wait_for_url("**#z=*")
    six = page.url
    player.click(0, 9)
    page.wait_for_url(lambda url: url != six)
    page.evaluate("(link) => { window.old = true; location.href = link; }", six)
    page.wait_for_function("() => !window.old && document.body?.dataset.ready === ''")
    assert points_of(player.settle()) == POINTS


def test_a_handle_keeps_up_with_the_pointer_before_any_reply(player):
    page = player.open("/play/gradient-descent?scenario=good-rate").page
    page.route("**/api/run*", lambda route: None)
    intercept, slope = player.spec["params"]["start"]
    page.mouse.move(*player.pixel(slope, intercept, "surface"))
    page.mouse.down()
    page.mouse.move(*player.pixel(2, 2, "surface"))
    page.wait_for_function(
        """() => studio.figure.stage.plots.get("surface").frame.marks.some(
            ({type, x, y}) => type === "handle" && Math.hypot(x - 2, y - 2) < 0.05)"""
    )


def test_on_a_phone_a_rate_that_diverges_says_so_and_one_tap_cures_it(new_page, server):
    player = phone(new_page, server).open("/play/gradient-descent").type("Learning rate α", 1)
    player.button("See how it ends").tap()
    player.page.get_by_role("button", name="Use a rate of").tap()
    expect(player.page.locator(".note")).to_contain_text("Converged")


def test_a_click_leaves_unlabelled_data_unlabelled_where_labels_are_optional(player):
    data = opened(player, "pca").click(0, 9).spec["data"]
    assert (len(data["points"]), data.get("labels")) == (7, None)


def test_clearing_leaves_no_legend_and_no_events_of_the_old_run(player):
    player.open("/play/knn").press("Clear")
    assert player.page.evaluate("studio.figure.stage.plots.get('data').shown.legend") == []
    expect(player.page.locator(".timeline path")).to_have_attribute("d", "")
