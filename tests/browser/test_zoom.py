"""Zoom, pan and fit, and the scrolling that they leave alone."""

import pytest

from tests.browser.hands import POINTS, clustered, phone, points_of, swipe, window_of
from tests.browser.player import Player


def height(player):
    *_, bottom, top = window_of(player)
    return top - bottom


def test_buttons_and_keys_zoom_pan_and_fit(player):
    whole, keys = window_of(clustered(player)), player.page.keyboard
    assert height(player.press("Zoom in")) == pytest.approx(14 / 1.5, rel=0.02)
    left = window_of(player)[0]
    keys.press("d")
    assert window_of(player)[0] > left + 0.5
    keys.press("-")
    assert height(player) == pytest.approx(14, rel=0.02)
    keys.press("0")
    assert window_of(player) == whole
    assert window_of(player.press("Zoom out").press("Fit")) == whole


def test_a_plain_wheel_scrolls_and_with_ctrl_it_zooms_about_the_pointer(new_page, server):
    player = clustered(Player(new_page(600, 640), server))
    page, pixel = player.page, player.pixel(9, 2)
    page.mouse.move(*pixel)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    page.wait_for_function("() => studio.figure.stage.plots.get('data').zoom")
    zoomed = height(player)
    assert zoomed < 12
    assert player.pixel(9, 2) == pytest.approx(pixel, abs=3)
    page.mouse.wheel(0, 100)
    page.wait_for_function("() => scrollY > 50")
    assert height(player) == zoomed


def test_dragging_empty_plot_pans_and_edits_then_land_where_they_point(player):
    target = clustered(player).pixel(3, 9)
    player.drag((0, 8), (3, 9))
    assert player.pixel(0, 8) == pytest.approx(target, abs=3)
    panned = window_of(player)
    assert points_of(player.click(-3, 5)) == [*POINTS, [-3, 5]]
    assert window_of(player) == panned
    assert player.press("It works").button("Fit").is_disabled()


def test_two_fingers_zoom_and_change_no_point(new_page, server):
    player = clustered(phone(new_page, server))
    before, (x, y) = height(player), player.pixel(1, 3)
    swipe(player.page, ((x, y), (x - 30, y)), ((x + 60, y), (x + 90, y)))
    assert height(player) == pytest.approx(before / 2, rel=0.1)
    assert player.spec["data"]["points"] == POINTS
    assert player.page.evaluate("[visualViewport.scale, scrollY]") == [1, 0]


def test_zoom_stops_while_there_is_still_something_to_draw(player):
    clustered(player)
    for _ in range(45):
        player.page.keyboard.press("+")
    assert 1e-4 < height(player) < 1e-3
