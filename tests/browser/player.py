"""The full page, driven as a person drives it."""

from playwright.sync_api import expect


class Player:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.caption = page.get_by_role("status")
        self.timeline = page.get_by_role("slider", name="Step", exact=True)

    def open(self, path):
        self.page.goto(self.server + path)
        self.page.wait_for_selector("body[data-ready]", state="attached")
        return self.settle()

    def settle(self, step=None):
        """Waits until the newest run is drawn and standing still."""
        expect(
            self.page.locator(".stage[data-drawn]" if step is None else f".stage[data-drawn='{step}']")
        ).to_be_attached()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        return self.settle()

    def type(self, setting, value):
        field = self.page.get_by_role("textbox", name=setting, exact=True)
        field.fill(str(value))
        field.press("Enter")
        return self.settle()

    def seek(self, step):
        self.timeline.fill(str(step))
        return self.settle(step)

    @property
    def step(self):
        return int(self.timeline.input_value())

    @property
    def last(self):
        self.page.wait_for_function("() => studio.session.run?.end")
        return int(self.timeline.get_attribute("max"))

    @property
    def spec(self):
        return self.page.evaluate("studio.session.spec")

    def pixel(self, x, y, panel="data"):
        """Where a position in a panel's data is on the screen."""
        return self.page.evaluate(
            """([id, x, y]) => {
                const {canvas, frame} = studio.figure.stage.plots.get(id);
                const {left, top} = canvas.getBoundingClientRect();
                return [left + frame.x(x) * frame.theme.scale, top + frame.y(y) * frame.theme.scale];
            }""",
            [panel, x, y],
        )

    def click(self, x, y, panel="data", **options):
        self.page.mouse.click(*self.pixel(x, y, panel), **options)
        return self.settle()

    def drag(self, start, end, panel="data"):
        self.page.mouse.move(*self.pixel(*start, panel))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end, panel), steps=6)
        self.page.mouse.up()
        return self.settle()

    def pictures(self):
        return self.page.evaluate("[...document.querySelectorAll('.plot canvas')].map((c) => c.toDataURL())")
