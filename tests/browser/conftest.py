import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import Player
from tests.chromium import launch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Makes pages. The test fails if one logs an error or asks another site for anything."""
    contexts, faults = [], []

    def console(message):
        # Chromium logs each refusal and lost connection of the API, which the page then explains.
        handled = "Failed to load resource" in message.text and re.search(
            r"/api/|icon\.svg", message.location["url"]
        )
        if message.type == "error" and not handled:
            faults.append(f"{message.text} {message.location['url']}")

    def request(asked):
        if not asked.url.startswith(("http://127.0.0.1:", "http://localhost:", "data:", "blob:", "file:")):
            faults.append(f"asked for {asked.url}")

    def make(width=1440, height=810, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("console", console)
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        page.on("request", request)
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def player(page, server):
    return Player(page, server)
