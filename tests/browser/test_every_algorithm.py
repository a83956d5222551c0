"""The player, with each algorithm in it."""

import pytest
from playwright.sync_api import expect

from mlsteps.registry import describe, ids


@pytest.mark.parametrize("name", ids())
def test_it_steps_scrubs_and_plays(player, name):
    player.open(f"/play/{name}")
    expect(player.button("Play")).to_be_visible()
    first = player.caption.inner_text()
    player.button("Next step").click()
    player.settle(1)
    assert player.caption.inner_text() != first
    player.page.keyboard.press("ArrowRight")
    player.settle(2)
    drawn = player.pictures()

    player.seek(player.last)
    assert player.pictures() != drawn
    expect(player.page.locator(".note.ending")).to_be_visible()
    player.seek(3).button("Previous step").click()
    assert player.settle(2).pictures() == drawn

    player.page.get_by_label("Speed").select_option("250")
    player.button("Play").click()
    player.settle(player.last)
    expect(player.button("Play")).to_be_visible()


@pytest.mark.parametrize("name", [name for name in ids() if describe(name)["input"] == "points"])
def test_a_click_adds_a_point_and_reruns(player, name):
    player.open(f"/play/{name}")
    before = player.page.evaluate("studio.session.run.data.x.length")
    box = player.page.locator("[data-panel=data]").bounding_box()
    player.page.mouse.click(box["x"] + box["width"] - 22, box["y"] + box["height"] * 0.55)
    player.settle()
    assert player.page.evaluate("studio.session.run.data.x.length") == before + 1


@pytest.mark.parametrize("name", ids())
def test_every_scenario_draws_and_its_formulas_are_valid_tex(player, name):
    player.open(f"/play/{name}")
    for scenario in describe(name)["scenarios"]:
        player.page.get_by_role("group", name="Scenarios").get_by_role(
            "button", name=scenario["title"], exact=True
        ).click()
        player.settle(0).seek(player.last)
        faults = player.page.evaluate(
            """async () => {
                const {temml} = await import("../static/vendor/temml.js");
                const {steps} = studio.session.run;
                const some = [...steps.slice(0, 40), ...steps.slice(-10)];
                const formulas = some.flatMap((step) => step.scene.formula);
                return formulas.filter((tex) => temml.renderToString(tex).includes("temml-error"));
            }"""
        )
        assert faults == []
