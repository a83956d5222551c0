"""The controls that logistic regression has on its picture."""

import pytest
from playwright.sync_api import expect

PAGE = "/play/logistic-regression"


def test_the_threshold_follows_a_drag_until_the_costs_change(player):
    player.open(f"{PAGE}?step=end")
    player.drag((0.5, 1.74), (0.23, 1.74), "decisions")
    assert player.spec["params"]["threshold"] == pytest.approx(0.2, abs=0.01)
    player.press("Raise the cost of a false positive")
    assert player.spec["params"]["costs"] == [[0, 2], [1, 0]]
    expect(player.caption).to_contain_text("from a chance of 67% up")


def test_the_starting_line_turns_about_its_other_end(player):
    player.open(PAGE)
    player.button("One end of the starting line: move with the arrow keys").hover()
    player.page.mouse.down()
    player.page.mouse.move(*player.pixel(30, 100_000), steps=4)
    player.page.mouse.up()
    params = player.settle().spec["params"]
    by_age, by_income = params["weights"]
    assert -(params["bias"] + by_income * 100_000) / by_age == pytest.approx(30, abs=0.5)


def test_the_perceptron_hands_its_points_over(player):
    player.open("/play/perceptron?data=loans&standardize=true&step=end")
    player.button("Try logistic regression").click()
    player.page.wait_for_url(f"**{PAGE}**")
    player.page.wait_for_selector("body[data-ready]", state="attached")
    assert player.spec["data"]["preset"] == "loans"
    expect(player.caption).to_contain_text("Start with every weight at 0")
