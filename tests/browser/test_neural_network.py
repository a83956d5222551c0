"""The network's diagram, edited by hand."""

from playwright.sync_api import expect


def params(player):
    return player.page.evaluate("studio.session.spec.params")


def test_layers_units_and_inputs_are_edited_on_the_diagram(player):
    player.open("/play/neural-network?hidden=3&max_epochs=5")
    for name in (
        "Add a unit to layer 1",
        "Add a hidden layer",
        "Remove a unit from layer 2",
        "Add the input xy",
    ):
        player.button(name).click()
        player.settle()
    assert (params(player)["hidden"], params(player)["features"]) == ([4, 3], ["x", "y", "xy"])


def test_dragging_a_wire_up_raises_its_weight_from_that_epoch(player):
    player.open("/play/neural-network?hidden=2&init=zeros&max_epochs=5&step=3")
    grip = player.page.get_by_label("The weight from unit 2 of layer 1 to the output")
    grip.hover()
    box = grip.bounding_box()
    player.page.mouse.down()
    player.page.mouse.move(box["x"] + box["width"] / 2, box["y"] - 40, steps=4)
    player.page.mouse.up()
    player.settle(3)
    ((*place, weight),) = params(player)["edits"]
    assert place == [3, 2, 1, 2]
    assert 1 < weight < 4
    expect(player.caption).to_contain_text("you set after epoch 3")


def test_a_point_added_to_a_curve_gets_no_class(player):
    player.open("/play/neural-network?data=ripple&max_epochs=5")
    player.page.mouse.click(*player.pixel(-3, 2, "data"))
    player.settle()
    data = player.page.evaluate("studio.session.spec.data")
    assert (len(data["points"]), data.get("labels")) == (121, None)
