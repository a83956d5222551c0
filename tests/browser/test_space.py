"""Panels in 3-D."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player

# Draws marks in a box from 0 to 1, and counts the pixels that are pure red and pure green.
DRAW = """async ([marks, pose, view]) => {
    const {SpaceView} = await import("../static/js/space/view.js");
    const own = studio.figure.stage.theme;
    const theme = {...own, colour: (role) => ({c0: "#ff0000", c1: "#00ff00"})[role] ?? own.colour(role)};
    const axis = (label) => ({label, lo: 0, hi: 1});
    const panel = {title: "", legend: [], view, x: axis("East"), y: axis("North"), z: axis("Up")};
    const ctx = new OffscreenCanvas(500, 400).getContext("2d");
    const words = [];
    ctx.fillText = (text) => words.push(text);
    const canvas = {ctx, theme, width: 500, height: 400, pixels: 1};
    const {space} = Object.assign(new SpaceView(), {pose}).paint(canvas, panel, marks);
    const pixels = new Uint32Array(ctx.getImageData(0, 0, 500, 400).data.buffer);
    const count = (colour) => pixels.filter((pixel) => pixel === colour).length;
    const top = Math.floor(pixels.findIndex((pixel) => pixel >>> 24 === 255) / 500);
    const picked = space.pick(...space.project(0.3, 0.1, 0));
    return {red: count(0xff0000ff), green: count(0xff00ff00), words, top, picked};
}"""
NODES = [i / 10 for i in range(11)]
FROM_SOUTH, FROM_NORTH, FROM_ABOVE = ({"turn": a, "tilt": b} for a, b in [(0, 0.3), (3.14, 0.3), (0, 1.5)])


def ridge(height):
    """It runs from west to east, across the middle."""
    heights = [height if y == 0.5 else 0 for y in NODES for _ in NODES]
    return {"type": "surface", "colour": "surface", "xs": NODES, "ys": NODES, "heights": heights}


@pytest.fixture
def draw(player):
    player.open("/play/gradient-descent")
    return lambda marks, pose, view="3d": player.page.evaluate(DRAW, [marks, pose, view])


def test_a_ridge_hides_each_kind_of_mark_that_is_behind_it(draw):
    for mark in [
        {"type": "path", "x": [0.2, 0.8], "width": 4},
        {"type": "points", "x": [0.2, 0.8], "size": 6},
        {"type": "segments", "x": 0.2, "x2": 0.8, "width": 4, "arrow": True},
        {"type": "handle", "x": 0.5, "size": 9},
    ]:
        south, north = (
            mark | {"colour": c, "y": y, "y2": y, "z": 0} for c, y in [("c0", 0.25), ("c1", 0.75)]
        )
        pictures = [draw([ridge(0.9), south, north], pose) for pose in (FROM_SOUTH, FROM_NORTH, FROM_ABOVE)]
        seen = [(picture["red"] > 0, picture["green"] > 0) for picture in pictures]
        assert seen == [(True, False), (False, True), (True, True)], mark["type"]


def test_the_axes_are_labelled_and_a_pixel_leads_back_to_its_place(draw):
    picture = draw([ridge(0.9)], {"turn": 0.5, "tilt": 0.5})
    assert {"East", "North", "Up", "0.4", "1"} <= set(picture["words"])
    assert picture["picked"] == pytest.approx([0.3, 0.1], abs=0.005)


def test_heights_beyond_the_axis_are_cut_off_at_its_top(draw):
    path = {"type": "path", "colour": "c0", "x": [0.5, 0.6, 1e90], "y": 0.1, "z": [0, 1e6, 1e200], "width": 4}
    level = {"turn": 0, "tilt": 0.08}
    tall, whole = draw([ridge(1e30), path], level), draw([ridge(1)], level)
    assert tall["top"] >= whole["top"] - 20


def test_in_a_cloud_the_nearer_points_cover_the_farther_in_their_own_colours(draw):
    wall = [(i / 50, j / 50) for i in range(5, 45) for j in range(5, 45)]
    x, z = ([point[side] for point in wall] * 2 for side in (0, 1))
    rgb = [0xFF0000] * len(wall) + [0x00FF00] * len(wall)
    cloud = {
        "type": "points",
        "x": x,
        "y": [0.4] * len(wall) + [0.6] * len(wall),
        "z": z,
        "rgb": rgb,
        "size": 5,
    }
    south, north = (draw([cloud], pose, "3d-only") for pose in (FROM_SOUTH, FROM_NORTH))
    assert south["red"] > 5 * south["green"] > 0
    assert north["green"] > 5 * north["red"] > 0


def test_the_surface_switches_view_and_turns_by_pointer_and_keys(player):
    flat = player.open("/play/gradient-descent?step=9").pictures()
    seen = [flat, player.press("3-D").pictures()]
    box = player.page.locator("[data-panel=surface]").bounding_box()
    player.page.mouse.move(box["x"] + 30, box["y"] + box["height"] - 30)
    player.page.mouse.down()
    player.page.mouse.move(box["x"] + 130, box["y"] + box["height"] - 20, steps=3)
    player.page.mouse.up()
    seen += [player.settle().pictures(), player.press("Turn the 3-D view").pictures()]
    for key in ("ArrowLeft", "ArrowUp"):
        player.page.keyboard.press(key)
        seen.append(player.settle().pictures())
    assert len({pictures[1] for pictures in seen}) == len(seen)
    assert player.step == 9
    assert player.press("Map").pictures()[1] == flat[1]


def test_a_title_stops_short_of_the_panels_buttons(new_page, server):
    player = Player(new_page(900, 700), server).open("/play/gradient-descent").press("3-D")
    gap = player.page.evaluate(
        """() => {
            const {stage} = studio.figure;
            const {canvas, tools} = stage.plots.get("surface");
            const ctx = canvas.getContext("2d");
            let end;
            ctx.fillText = (text, x) => { if (text.startsWith("Every")) end = x + ctx.measureText(text).width };
            stage.restyle();
            return tools.offsetLeft - end;
        }"""
    )
    assert gap > 0


def test_the_chosen_view_outlasts_a_change_of_scenario(player):
    player.open("/play/gradient-descent").press("3-D").press("Diverging").seek(player.last)
    expect(player.button("3-D")).to_have_attribute("aria-pressed", "true")
    assert player.page.evaluate("Boolean(studio.figure.stage.plots.get('surface').frame.space)")
