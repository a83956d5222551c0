"""Fingers and a pen, through Chromium's own input, so that the page scrolls as it would under them."""

from tests.browser.player import Player

# Two clusters whose means are (1, 1) and (8, 7), with room around them.
POINTS = [[0, 0], [2, 0], [1, 3], [7, 6], [9, 6], [8, 9]]


def opened(player, algorithm="kmeans", step="end", labels=None, **params):
    """The page, on the six points."""
    data = {"points": POINTS, "frame": [-2, 12, -2, 12]} | ({"labels": labels} if labels else {})
    player.open(f"/play/{algorithm}")
    spec = {"algorithm": algorithm, "params": params, "data": data}
    player.page.evaluate("([spec, step]) => studio.session.load(spec, {step})", [spec, step])
    return player.settle()


def clustered(player, step="end"):
    return opened(player, step=step, k=2, centres=[[-1, 6], [11, 2]] if step == 0 else [[4, 1], [6, 9]])


def points_of(player):
    return [[round(value) for value in point] for point in player.spec["data"]["points"]]


def window_of(player, panel="data"):
    """[x from, x to, y from, y to], as drawn."""
    player.settle()
    return player.page.evaluate(
        """(id) => {
            const {x, y} = studio.figure.stage.plots.get(id).frame;
            return [x.axis.lo, x.axis.hi, y.axis.lo, y.axis.hi];
        }""",
        panel,
    )


def marks_of(player, panel="data"):
    """The marks that were last drawn, by key."""
    marks = player.page.evaluate("(id) => studio.figure.stage.plots.get(id).frame.marks", panel)
    return {mark["key"].removeprefix(f"{panel}/"): mark for mark in marks}


def phone(new_page, server):
    return Player(new_page(390, 740, has_touch=True, is_mobile=True), server)


def _between(start, end, share):
    return {"x": start[0] + share * (end[0] - start[0]), "y": start[1] + share * (end[1] - start[1])}


def swipe(page, *fingers):
    """Each finger goes from one pixel to another."""
    device = page.context.new_cdp_session(page)
    for move in range(7):
        touches = [{"id": i, **_between(*finger, move / 6)} for i, finger in enumerate(fingers)]
        kind = "touchMove" if move else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pen(page, start, end):
    device = page.context.new_cdp_session(page)
    for kind, share in (("mousePressed", 0), ("mouseMoved", 0.5), ("mouseMoved", 1), ("mouseReleased", 1)):
        press = {"button": "left", "buttons": int(kind != "mouseReleased"), "pointerType": "pen"}
        device.send("Input.dispatchMouseEvent", {"type": kind, **press, **_between(start, end, share)})
