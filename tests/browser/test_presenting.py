"""Presenter mode, the themes and the list of keys."""

import re

import pytest
from playwright.sync_api import expect

from mlsteps.registry import describe

LONG_RUN = "/play/gradient-descent?scenario=good-rate&present=1"


@pytest.fixture
def page(new_page):
    return new_page(reduced_motion="reduce")


def press(player, *keys):
    for key in keys:
        player.page.keyboard.press(key)
        player.settle()
    return player.page.evaluate("studio.session.scenario"), player.step


def test_f5_fills_the_screen_with_large_type_and_escape_returns(player):
    page = player.open("/play/kmeans?scenario=works&step=1").page
    size = "(caption) => parseFloat(getComputedStyle(caption).fontSize)"
    usual = player.caption.evaluate(size)
    page.get_by_role("textbox", name="Clusters k").focus()
    press(player, "F5")
    page.wait_for_function("() => document.fullscreenElement && studio.figure.stage.theme.scale > 1.3")
    assert player.caption.evaluate(size) > 1.3 * usual
    expect(page.get_by_role("complementary")).to_be_hidden()
    expect(page.get_by_role("banner")).to_contain_text("Clusters k = 3 · Start: Random")
    expect(page.locator(".bar [aria-current]")).to_have_text("Assign the points")
    expect(page).to_have_url(re.compile("present=1"))
    assert press(player, "PageDown", "Escape") == ("works", 2)
    expect(player.button("Present")).to_be_focused()
    expect(page).not_to_have_url(re.compile("present=1"))


def test_a_clicker_teaches_every_step_of_every_kmeans_scenario(player, api):
    player.open("/play/kmeans?present=1")
    for scenario in describe("kmeans")["scenarios"]:
        for step in api.stream(scenario["spec"]).steps:
            assert press(player) == (scenario["id"], step["index"])
            press(player, "PageDown")
    assert press(player) == (scenario["id"], step["index"])
    expect(player.page.locator(".coming")).to_have_text("That was the last scenario")


def test_going_back_from_the_start_opens_the_end_of_the_scenario_before(player):
    player.open("/play/kmeans?scenario=bad-start&present=1")
    assert press(player, "PageUp") == ("works", player.last)
    expect(player.page.locator(".coming")).to_have_text("Next scenario: A bad start sticks")


def test_an_edit_does_not_lose_the_place_in_the_lecture(player):
    player.open("/play/kmeans?scenario=wrong-k").type("Clusters k", 5).press("Present")
    assert press(player, "End", "PageDown") == ("rings", 0)


@pytest.mark.parametrize("key", ["b", "."])
def test_the_screen_blanks_and_comes_back_at_the_same_step(player, key):
    player.open(f"{LONG_RUN}&step=4")
    press(player, key)
    blank = player.page.locator(".blank")
    assert blank.bounding_box() == {"x": 0, "y": 0, "width": 1440, "height": 810}
    expect(blank).to_have_css("background-color", "rgb(0, 0, 0)")
    assert press(player, key) == ("good-rate", 4)
    expect(blank).to_be_hidden()


def test_a_clicker_has_three_ways_through_a_long_run(player):
    end = ("good-rate", player.open(LONG_RUN).last)
    assert press(player, "b", "PageDown") == end
    assert press(player, "b", "PageUp") == ("good-rate", 0)

    player.page.keyboard.press("F5")
    expect(player.button("Pause")).to_be_visible()
    assert press(player, "PageDown") == end

    player.seek(0)
    for _ in range(70):
        player.page.keyboard.down("PageDown")
    player.page.keyboard.up("PageDown")
    assert press(player) == end


def test_outside_presenter_mode_a_clicker_steps_within_the_run(player):
    player.open("/play/kmeans")
    assert press(player, "PageDown", "PageDown", "PageUp") == ("works", 1)
    assert press(player, "End", "PageDown") == ("works", player.last)


def test_each_theme_redraws_the_plots_and_is_remembered(player):
    pictures = [player.open("/play/kmeans?theme=light").pictures()[0]]
    for theme in ("dark", "contrast"):
        player.page.get_by_role("button", name="Theme").click()
        expect(player.page.locator("html")).to_have_attribute("data-theme", theme)
        pictures.append(player.pictures()[0])
    assert len(set(pictures)) == 3
    player.page.goto(player.server)
    player.page.get_by_role("button", name="Theme: high contrast").click()
    expect(player.page.locator("html")).to_have_attribute("data-theme", "light")


def test_a_question_mark_lists_the_keys_and_letters_can_be_turned_off(player):
    player.open("/play/kmeans?present=1")
    press(player, "?")
    keys = player.page.get_by_role("dialog", name="Keys")
    expect(keys).to_contain_text("Blank the screen")
    keys.get_by_role("switch").uncheck()
    assert press(player, "Escape", "t", "b", "PageDown") == ("works", 1)
    expect(player.page.locator("html[data-presenting][data-theme=light]")).to_be_attached()
