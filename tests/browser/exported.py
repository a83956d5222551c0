"""A figure in a file, or in a frame, as its reader meets it."""

from playwright.sync_api import expect

from tests.browser.player import Player


class Exported(Player):
    def __init__(self, page_or_frame):
        super().__init__(page_or_frame, None)
        expect(self.page.locator("body[data-ready]")).to_be_attached()
        self.settle()


def open_offline(new_page, file, **options):
    """The page at this file, with the network off; and a list of all that it asks for, itself apart."""
    page, asked = new_page(offline=True, **options), []
    page.on("request", lambda r: r.url == file.as_uri() or r.url.startswith("data:") or asked.append(r.url))
    page.goto(file.as_uri())
    return page, asked
