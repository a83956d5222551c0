"""The address holds the moment."""

import json

import pytest
from playwright.sync_api import expect

from mlsteps.links import read_link
from mlsteps.registry import describe, ids
from mlsteps.spec import prepare
from tests.browser.player import Player

WRITE = "async ([spec, moment]) => (await import('../static/js/link.js')).linkTo(spec, moment)"


def address_at(player, step, mark="&"):
    player.page.wait_for_url(lambda url: f"&step={step}&" in url and mark in url, wait_until="commit")
    return player.page.url.removeprefix(player.server)


def moment(player):
    assert player.last > 0
    numbers = player.page.evaluate("[studio.session.moment.record.state, studio.session.run.end.result]")
    spec = json.loads(player.page.evaluate("JSON.stringify(studio.session.spec)"))
    return spec, player.step, player.caption.inner_text(), numbers, player.settle().pictures()


@pytest.mark.parametrize("name", ids())
def test_the_address_opens_the_same_picture_and_numbers_elsewhere(player, new_page, name):
    player.open(f"/play/{name}?seed=7").seek(2)
    other = Player(new_page(), player.server).open(address_at(player, 2))
    assert moment(other) == moment(player)


@pytest.mark.parametrize("name", ids())
def test_every_scenario_survives_its_link(player, name):
    player.open(f"/play/{name}")
    for scenario in describe(name)["scenarios"]:
        spec = prepare(scenario["spec"]).spec
        link = read_link(player.page.evaluate(WRITE, [spec, {"step": 3, "scenario": scenario["id"]}]))
        assert (link.spec, link.step, link.scenario) == (spec, 3, scenario["id"])


def test_drawn_points_travel_in_the_address(player, new_page):
    player.open("/play/kmeans?data=blobs&n=20&step=1").click(5, 5).seek(2)
    other = Player(new_page(), player.server).open(address_at(player, 2, "#z="))
    assert len(other.spec["data"]["points"]) == 21
    assert moment(other) == moment(player)


def test_awkward_values_survive_a_link(player):
    params = {"a": "null", "b": "1, 2", "c": "(x+1)*y & é#%", "d": [[1e-300, 1e21]], "e": "", "f": "x" * 200}
    spec = {
        "version": 1,
        "algorithm": "kmeans",
        "seed": 2**32 - 1,
        "params": params,
        "data": {"preset": "12"},
    }
    link = player.open("/play/kmeans").page.evaluate(WRITE, [spec, {}])
    assert read_link(link).spec == spec
    assert not set(link) & set("()[]* '\"")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("v=1&data=rings&k=2&se", "damaged"),
        ("v=1&k=2&more=z#z=eJyr", "damaged"),
        ("v=2&k=2", "newer version"),
    ],
)
def test_a_link_that_cannot_be_read_says_so_and_offers_the_default(player, query, cause):
    player.open(f"/play/kmeans?{query}")
    expect(player.page.get_by_role("alert")).to_contain_text(cause)
    assert player.page.evaluate("studio.session.run") is None
    assert player.page.url.endswith(query)
    player.press("Open the default").settle(0)
    expect(player.button(describe("kmeans")["scenarios"][0]["title"])).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(player.page.get_by_role("alert")).to_have_count(0)


def test_a_refused_setting_can_be_put_right_and_the_rest_of_the_link_is_kept(player):
    player.open("/play/kmeans?data=rings&k=0&colour=red&step=2")
    expect(player.caption).to_contain_text("Clusters k")
    player.type("Clusters k", 4).press("Leave out “colour”").settle(2)
    assert (player.spec["data"]["preset"], player.spec["params"]["k"]) == ("rings", 4)


def test_a_link_opens_once_the_server_answers(player):
    player.page.route("**/api/links", lambda route: route.abort(), times=1)
    player.open("/play/kmeans?data=rings&k=2&step=3").settle(3)
    assert player.spec["data"]["preset"] == "rings"


def test_data_too_large_for_a_link_is_said_to_be_and_leaves_no_misleading_address(player, new_page):
    player.open("/play/kmeans?k=1")
    player.page.evaluate(
        """() => studio.session.useData({points: Array.from({length: 60000}, (_, i) => [Math.sin(i), Math.cos(i * i)])})"""
    )
    expect(player.page.get_by_text("too large for a link")).to_be_visible()
    player.button("Share").click()
    expect(player.page.get_by_role("dialog")).to_contain_text("Use Export")
    other = Player(new_page(), "").open(player.page.url)
    expect(other.page.get_by_role("alert")).to_contain_text("too large")
