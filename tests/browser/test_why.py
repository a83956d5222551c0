"""Asking why, and reading the code."""

import pytest
from playwright.sync_api import expect

from mlsteps.registry import describe_all
from tests.browser.hands import POINTS, clustered, marks_of, opened, phone, swipe

WITH_POINTS = [algorithm["id"] for algorithm in describe_all() if algorithm["input"] == "points"]


def answer(player):
    return player.page.locator(".why[aria-busy=false]")


def test_pointing_at_a_point_gives_its_reason_and_marks_until_the_pointer_leaves(player):
    clustered(player).page.mouse.move(*player.pixel(1, 3))
    expect(answer(player)).to_contain_text("Point 3 is 2 from centre A, 8.06 from B")  # √(7² + 4²)
    assert marks_of(player.settle())["to"]["x2"] == [1, 8]
    player.page.mouse.move(*player.pixel(1, 8))
    expect(player.page.locator(".why")).to_have_count(0)
    assert "to" not in marks_of(player.settle())


def test_a_picked_point_is_announced_and_follows_steps_and_edits(player):
    page = clustered(player, step=1).click(1, 3).page
    page.mouse.move(0, 0)
    voice = page.locator(".why-voice[aria-live=polite]")
    expect(voice).to_contain_text("3.61 from centre A")  # √(3² + 2²), from the start at (4, 1)
    page.keyboard.press("ArrowRight")
    expect(voice).to_contain_text("is 2 from centre A")
    page.evaluate("studio.editor.move(0, [0, -3])")
    expect(voice).to_contain_text("is 3 from centre A")
    page.keyboard.press("Escape")
    expect(page.locator(".why")).to_have_count(0)


def test_the_answer_goes_when_its_row_may_be_another_point(player):
    clustered(player).click(1, 3)
    expect(answer(player)).to_be_visible()
    player.click(0, 0, button="right")
    expect(player.page.locator(".why")).to_have_count(0)


def test_the_answer_never_covers_its_point(player):
    clustered(player)
    for x, y in [(-3, 11), (13, 11), (13, -1), (-3, -1)]:
        player.page.evaluate("(to) => studio.editor.move(0, to)", [x, y])
        px, py = player.settle().pixel(x, y)
        player.page.mouse.move(px, py)
        box = answer(player).bounding_box()
        assert not (box["x"] < px < box["x"] + box["width"] and box["y"] < py < box["y"] + box["height"])


@pytest.mark.parametrize("algorithm", WITH_POINTS)
def test_a_key_picks_a_point_and_gets_the_servers_reason(player, client, algorithm):
    player.open(f"/play/{algorithm}?step=3").page.keyboard.press("j")
    expect(answer(player)).to_be_visible()
    query = {"at": player.step, "row": 0, "panel": player.page.evaluate("studio.figure.stage.selected.panel")}
    expect(answer(player)).to_have_text(
        client.post("/api/explain", params=query, json=player.spec).json()["text"]
    )


def test_the_vote_follows_the_pointer_with_one_request_in_flight(player):
    page, held = opened(player, "knn", labels=[*"AAABBB"], k=3, queries=[[11, 11]]).page, []
    page.route("**/api/explain*", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/api/explain*"):
        page.mouse.move(*player.pixel(3, 2))
    asked = []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    page.mouse.move(*player.pixel(10, 4), steps=8)
    assert asked == []
    held[0].continue_()
    expect(answer(player)).to_contain_text("3 for B")
    assert len(asked) == 1


def test_a_spot_on_the_error_surface_puts_its_line_over_the_data(player):
    player.open("/play/gradient-descent?scenario=good-rate").page.mouse.move(*player.pixel(2, 2, "surface"))
    expect(answer(player)).to_contain_text("This spot is the line")
    assert "probed" in marks_of(player.settle())
    player.page.mouse.move(0, 0)
    player.press("3-D").page.locator("[data-panel=surface]").hover()
    expect(answer(player)).to_contain_text("This spot is the line")


def test_a_finger_near_a_point_asks_and_the_answer_lies_under_the_plot(new_page, server):
    player = clustered(phone(new_page, server))
    page, (x, y) = player.page, player.pixel(1, 3)
    page.touchscreen.tap(x + 12, y - 12)
    expect(answer(player)).to_contain_text("Point 3")
    expect(answer(player)).to_be_in_viewport(ratio=1)
    plot = page.locator("[data-panel=data]").bounding_box()
    assert answer(player).bounding_box()["y"] >= plot["y"] + plot["height"]
    page.touchscreen.tap(*player.pixel(0, 9))
    expect(page.locator(".why")).to_have_count(0)
    assert player.spec["data"]["points"] == POINTS


def test_a_finger_moves_a_question_about_the_plane(new_page, server):
    player = opened(phone(new_page, server), "knn", labels=[*"AAABBB"], k=3, queries=[[11, 11]])
    player.button("Ask").tap()
    player.page.touchscreen.tap(*player.pixel(4, 1))
    expect(answer(player)).to_contain_text("3 for A")
    swipe(player.page, (player.pixel(4, 1), player.pixel(10, 3)))
    expect(answer(player)).to_contain_text("3 for B")


def test_without_the_server_the_answer_says_so(player):
    clustered(player).page.route("**/api/explain*", lambda route: route.abort())
    expect(answer(player.click(1, 3))).to_contain_text("did not answer")


@pytest.mark.parametrize("size", [(1440, 810), (390, 740)])
def test_the_code_shows_beside_the_plot_and_its_lit_lines_follow_the_steps(player, size):
    page = player.page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    player.open("/play/kmeans?step=1").press("Show the code")
    code = page.get_by_role("region", name="The code")
    lit = code.locator("[aria-current=step]")
    expect(lit.filter(has_text="nearest(centres)")).to_be_in_viewport()
    page.keyboard.press("ArrowRight")
    expect(lit.filter(has_text="centres = means")).to_be_in_viewport()
    expect(lit.filter(has_text="nearest(centres)")).to_have_count(0)
    plot, sheet = page.locator("[data-panel=data]").bounding_box(), code.bounding_box()
    assert plot["y"] >= -1
    assert plot["x"] + plot["width"] <= sheet["x"] or plot["y"] + plot["height"] <= sheet["y"]
    player.press("Hide the code")
    expect(player.button("Show the code")).to_be_focused()


def test_on_a_phone_a_tap_says_why_a_point_is_noise(new_page, server):
    player = phone(new_page, server).open("/play/dbscan?step=end")
    x, y, row = player.page.evaluate(
        """() => {
            const {data, end} = studio.session.run;
            const row = end.result.roles.indexOf("noise");
            return [data.x[row], data.y[row], row];
        }"""
    )
    player.page.touchscreen.tap(*player.pixel(x, y))
    expect(answer(player)).to_contain_text(f"Point {row + 1} ")
    expect(answer(player)).to_contain_text("noise")
    expect(answer(player)).to_be_in_viewport(ratio=1)
