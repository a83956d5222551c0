"""The Share dialog."""

import pytest
from playwright.sync_api import expect

from mlsteps.links import read_link
from tests.browser.hosts import course_site
from tests.browser.player import Player


@pytest.fixture
def in_a_hall(browser, server):
    """The page at a plain http address that is not loopback. Its every request is answered from our server."""
    with browser.new_context() as context:

        def relay(route):
            route.fulfill(response=route.fetch(url=route.request.url.replace("http://hall.test", server)))

        context.route("**/*", relay)
        yield Player(context.new_page(), "http://hall.test")
        context.unroute_all(behavior="ignoreErrors")


def shared(player, path):
    player.open(path).button("Share").click()
    return player.page.get_by_role("dialog", name="Share")


def test_on_loopback_it_says_what_to_do_instead_of_showing_a_code(player):
    dialog = shared(player, "/play/kmeans?k=4&step=3&quiz=1&theme=dark")
    expect(dialog).to_contain_text("works only on this computer")
    expect(dialog.get_by_role("img")).to_have_count(0)
    link = read_link(dialog.get_by_label("The link").input_value())
    assert (link.spec, link.step, link.options) == (player.spec, 3, {"quiz": "1"})


def test_on_plain_http_it_shows_a_code_and_copies_the_link(in_a_hall):
    page, dialog = in_a_hall.page, shared(in_a_hall, "/play/kmeans")
    page.wait_for_function("() => document.querySelector('.qr img')?.naturalWidth > 0")
    link = dialog.get_by_label("The link").input_value()
    assert page.evaluate("navigator.clipboard") is None
    in_a_hall.button("Copy link").click()
    page.keyboard.press("Escape")
    expect(in_a_hall.button("Share")).to_be_focused()
    field = page.get_by_role("textbox", name="Clusters k", exact=True)
    field.clear()
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(link)


def test_a_link_too_long_to_scan_gets_advice_and_no_code(in_a_hall):
    in_a_hall.open("/play/kmeans").click(5, 5).button("Share").click()
    dialog = in_a_hall.page.get_by_role("dialog")
    expect(dialog).to_contain_text("too long to scan")
    expect(dialog.get_by_role("img")).to_have_count(0)


def test_the_preview_and_each_snippet_show_what_the_author_chose(player, new_page):
    dialog = shared(player, "/play/kmeans?data=rings&k=2&step=3")
    dialog.get_by_role("tab", name="Embed").click()
    dialog.get_by_role("group", name="Settings to show").get_by_role("button", name="Clusters k").click()
    dialog.get_by_role("group", name="Panels").get_by_role("button").last.click()
    dialog.get_by_role("button", name="Dark").click()

    def check(frame):
        expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
        expect(frame.get_by_role("status")).to_have_text(player.caption.text_content())
        expect(frame.get_by_role("textbox", name="Clusters k")).to_have_value("2")
        expect(frame.locator(".plot")).to_have_count(1)

    check(dialog.frame_locator("iframe"))
    pages = {}
    for kind in ("HTML", "Canvas and Moodle", "Quarto"):
        choice = dialog.get_by_role("button", name=kind, exact=True)
        choice.click()
        expect(choice).to_have_attribute("aria-pressed", "true")
        pages[f"/{len(pages)}.html"] = dialog.get_by_label("The code").input_value()
    assert "<script" not in pages["/1.html"]
    assert 'data-external="1"' in pages["/2.html"]
    host = new_page()
    with course_site(pages) as site:
        for path in pages:
            host.goto(site + path)
            check(host.frame_locator("iframe"))
