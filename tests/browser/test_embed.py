"""The figure alone, in other people's pages."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from mlsteps.registry import ids
from tests.browser.hosts import behind_prefix, course_site
from tests.browser.player import Player
from tests.support import ROOT

REVEAL = ROOT / "node_modules" / "reveal.js" / "dist"
TALL = '<div style="height: 4000px"></div>'
ASK = """(message) => new Promise((resolve) => {
    const id = Math.random();
    addEventListener("message", ({data}) => data.id === id && resolve(data));
    frames[0].postMessage({...message, id}, "*");
})"""


def frame(address, width=700, height=480, more=""):
    size = f'width={width} height={height} style="border: 0"'
    return f'<iframe src="{address}" sandbox="allow-scripts" {size} {more}></iframe>'


def drawn(figure, step):
    expect(figure.locator(f".stage[data-drawn='{step}']")).to_be_attached()


@pytest.fixture
def host(page):
    """Opens this markup as a page of another site, and gives its first frame."""
    with ExitStack() as stack:

        def show(markup, **files):
            files = {f"/{name.replace('_', '.')}": text for name, text in files.items()}
            site = stack.enter_context(course_site({"/index.html": f"<!doctype html>{markup}", **files}))
            page.goto(f"{site}/index.html")
            return page.locator("iframe").first.content_frame

        yield show


@pytest.mark.parametrize("name", ids())
def test_plots_caption_and_timeline_fit_the_frame(player, name):
    page = player.page
    for width, height in ((700, 480), (320, 480)):
        page.set_viewport_size({"width": width, "height": height})
        player.open(f"/embed/{name}?step=2").settle(2)
        plots = page.locator(".plot" if width == 700 else "[data-panel=data]").all()
        for part in (*plots, player.caption, player.timeline, player.button("Next step")):
            expect(part).to_be_in_viewport(ratio=0.99)
        main = page.locator("[data-panel=data]").bounding_box()
        assert min(main["width"], main["height"]) > 150
        assert page.evaluate("document.documentElement.scrollHeight") == height


def test_a_small_frame_offers_its_panels_one_at_a_time(new_page, server):
    page = new_page(320, 480)
    Player(page, server).open("/embed/gradient-descent")
    page.get_by_role("group", name="Panels").get_by_role("button").last.click()
    expect(page.locator(".plot:visible")).to_have_count(1)
    expect(page.locator(".plot").last).to_be_visible()


def test_twelve_sandboxed_frames_on_another_origin_all_run(page, host, server):
    names = [ids()[i % len(ids())] for i in range(12)]
    host("".join(frame(f"{server}/embed/{name}?step=1", 340, 260) for name in names))
    for element in page.locator("iframe").all():
        figure = element.content_frame
        drawn(figure, 1)
        figure.get_by_role("button", name="Next step").click()
        drawn(figure, 2)
    assert len(page.frames) == 13
    assert page.context.cookies() == []


def test_a_frame_out_of_view_runs_nothing_until_seen_and_pauses_when_it_leaves(page, host, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    figure = host(frame(f"{server}/embed/kmeans") + TALL + frame(f"{server}/embed/knn?autoplay=1&loop=0-end"))
    drawn(figure, 0)
    assert sum("/api/run" in url for url in asked) == 1
    far = page.frames[2]
    fetched = far.evaluate("performance.getEntriesByType('resource').map(({name}) => name).join()")
    assert "pages/embed.js" in fetched
    assert not re.search("/api/|figure.js", fetched)

    page.locator("iframe").last.scroll_into_view_if_needed()
    expect(far.get_by_role("button", name="Pause")).to_be_attached()
    page.evaluate("scrollTo(0, 0)")
    expect(far.get_by_role("button", name="Play", exact=True)).to_be_attached()
    page.locator("iframe").last.scroll_into_view_if_needed()
    expect(far.get_by_role("button", name="Pause")).to_be_attached()


def test_it_leaves_focus_and_scrolling_to_the_page(page, host, server):
    figure = host("<input autofocus>" + frame(f"{server}/embed/gradient-descent?controls=all") + TALL)
    figure.locator("body[data-ready]").wait_for(state="attached")
    expect(page.locator("input")).to_be_focused()
    figure.locator("[data-panel=data]").hover()
    page.mouse.wheel(0, 60)
    page.wait_for_function("() => scrollY === 60")
    figure.get_by_role("status").click()
    page.keyboard.press("PageDown")
    page.wait_for_function("() => scrollY > 300")
    expect(figure.get_by_role("slider", name="Step", exact=True)).to_have_value("0")


def test_the_author_chooses_the_controls(player):
    player.open("/embed/kmeans?controls=none")
    expect(player.page.locator(":is(button, input):visible")).to_have_count(0)
    player.open("/embed/kmeans")
    expect(player.page.locator(".transport button:visible")).to_have_count(3)
    expect(player.page.get_by_role("textbox")).to_have_count(0)
    player.open("/embed/kmeans?controls=all&step=1")
    before = player.pictures()
    assert player.type("Clusters k", 5).pictures() != before
    assert player.press("Reset").pictures() == before
    expect(player.button("Reset")).to_be_disabled()


def test_autoplay_repeats_the_looped_range(player):
    player.open("/embed/gradient-descent?loop=2-4")
    assert player.step == 2
    player.page.get_by_label("Speed").select_option("250")
    seen = player.page.evaluate(
        """() => new Promise((resolve) => {
            const seen = [];
            embedded.session.watch(() => seen.push(embedded.session.index) === 12 && resolve([...seen]));
            embedded.setPlaying(true);
        })"""
    )
    assert (min(seen), max(seen)) == (2, 4)


def test_autoplay_gives_way_to_reduced_motion(new_page, server):
    player = Player(new_page(reduced_motion="reduce"), server).open("/embed/kmeans?autoplay=1")
    expect(player.button("Play")).to_be_visible()


def test_the_parent_gets_sets_and_steps(page, host, server, api):
    host(TALL + frame(f"{server}/embed/kmeans?data=rings&k=2"))
    assert page.evaluate(ASK, {"type": "mlsteps:get"})["step"] == 0
    state = page.evaluate(ASK, {"type": "mlsteps:set", "params": {"k": 4}, "seed": 5, "step": 3})
    run = api.stream({"algorithm": "kmeans", "seed": 5, "params": {"k": 4}, "data": {"preset": "rings"}})
    assert (state["state"], state["result"]) == (run.steps[3]["state"], run.result)
    assert page.evaluate(ASK, {"type": "mlsteps:step", "by": -2})["caption"] == run.steps[1]["caption"]
    assert page.evaluate(ASK, {"type": "mlsteps:step", "to": "end"})["step"] == len(run.steps) - 1

    for message, cause in [
        ({"type": "mlsteps:step", "to": -1}, "whole number"),
        ({"type": "mlsteps:jump"}, "no message"),
        ({"type": "mlsteps:set", "params": {"k": 0}}, "greater than"),
    ]:
        reply = page.evaluate(ASK, message)
        assert (reply["type"], cause in reply["message"]) == ("mlsteps:error", True)
    assert page.evaluate(ASK, {"type": "mlsteps:set", "params": {"k": 2}})["type"] == "mlsteps:state"


def test_the_resize_script_gives_a_narrow_frame_room_for_every_panel(page, host, server):
    script = f'<script src="{server}/static/resize.js" async></script>'
    figure = host(frame(f"{server}/embed/gradient-descent", 360, 200, "data-mlsteps") + script)
    page.wait_for_function("() => document.querySelector('iframe').offsetHeight > 700")
    expect(figure.locator(".plot:visible")).to_have_count(3)
    page.evaluate("document.querySelector('iframe').width = 700")
    page.wait_for_function("() => Math.abs(document.querySelector('iframe').offsetHeight - 480) < 60")


def test_it_works_behind_a_path_prefix(page, host, server):
    with behind_prefix(server, "/tools/ml") as proxy:
        player = Player(page, proxy).open("/play/kmeans?step=2")
        player.button("Share").click()
        page.get_by_role("tab", name="Embed").click()
        code = page.get_by_label("The code").input_value()
        assert f"{proxy}/embed/kmeans?" in code
        figure = host(code)
        drawn(figure, 2)
        figure.locator("body[data-ready]").wait_for(state="attached")
        page.close()


@pytest.mark.skipif(not REVEAL.is_dir(), reason="`npm ci` installs reveal.js")
def test_the_clicker_steps_the_figure_and_then_goes_back_to_the_deck(page, host, player):
    last = player.open("/play/kmeans").last
    player.seek(last - 1).button("Share").click()
    page.get_by_role("tab", name="Embed").click()
    player.button("reveal.js").click()
    expect(page.get_by_label("The code")).to_have_value(re.compile("^<section>"))
    slide = page.get_by_label("The code").input_value()
    figure = host(
        f"""<link rel="stylesheet" href="reveal.css"><div class="reveal"><div class="slides">
        <section>Before</section>{slide}<section>After</section><section>Last</section></div></div>
        <script src="reveal.js"></script><script>Reveal.initialize({{transition: "none"}})</script>""",
        reveal_js=(REVEAL / "reveal.js").read_text("utf-8"),
        reveal_css=(REVEAL / "reveal.css").read_text("utf-8"),
    )

    def click_to(slide):
        page.keyboard.press("PageDown")
        page.wait_for_function("(slide) => Reveal.getIndices().h === slide", arg=slide)

    page.wait_for_function("() => Reveal.isReady()")
    click_to(1)
    drawn(figure, last - 1)
    # For a moment after a frame has loaded, reveal.js takes the focus back from it.
    page.wait_for_timeout(1200)
    page.locator("iframe").click()
    click_to(1)
    drawn(figure, last)
    click_to(2)
    click_to(3)
