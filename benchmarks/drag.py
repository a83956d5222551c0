"""Times a drag in Chromium, from a pointer move to its result on the canvas.

python -m benchmarks.drag [ALGORITHM ...]
"""

import sys
from math import cos, sin
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from tests.browser.player import Player
from tests.chromium import launch
from tests.support import serving

CORE = ("gradient-descent", "kmeans", "dbscan", "knn", "perceptron")
PRESETS = {"perceptron": "data=separable&"}  # its own default is a gate, of four points
POINTS, MOVES, WARM_UP = 300, 120, 10

# The clock starts at the event's own time stamp, so its wait for a frame counts. It stops when the server's
# answer to that very move has been drawn, and the browser has finished that frame.
PROBE = """() => {
    const {session, figure: {stage}} = studio;
    addEventListener("pointermove", (event) => {
        const before = session.spec.data;
        window.latency = new Promise((done) => {
            const check = () => {
                if (session.spec.data === before || session.run.spec.data !== session.spec.data) return;
                stage.onDraw.delete(check);
                scheduler.postTask(() => done(performance.now() - event.timeStamp), {priority: "user-blocking"});
            };
            stage.onDraw.add(check);
        });
    }, {capture: true});
}"""

# A point that no handle lies over.
GRIP = """() => {
    const {canvas, frame} = studio.figure.stage.plots.get("data");
    const {left, top} = canvas.getBoundingClientRect();
    const {x, y} = studio.session.run.data;
    const pixels = Array.from(x, (_, i) => [left + frame.x(x[i]), top + frame.y(y[i])]);
    return pixels.find((pixel) => document.elementFromPoint(...pixel) === canvas);
}"""


def latencies(page: Page) -> list[float]:
    """Milliseconds for each move of one point, round a small circle."""
    x, y = page.evaluate(GRIP)
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(PROBE)
    times = []
    for move in range(WARM_UP + MOVES):
        page.mouse.move(x + 15 * cos(move / 2), y + 15 * sin(move / 2))
        times.append(page.evaluate("latency"))
    page.mouse.up()
    return times[WARM_UP:]


def main() -> None:
    print("| algorithm | at step | median, ms | 95th percentile, ms |\n|---|---|--:|--:|")
    with serving() as address, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1440, "height": 810})
        for name in sys.argv[1:] or CORE:
            for step in (7, "end"):
                Player(page, address).open(f"/play/{name}?{PRESETS.get(name, '')}n={POINTS}&step={step}")
                assert page.evaluate("studio.session.run.data.x.length") == POINTS
                times = latencies(page)
                print(f"| {name} | {step} | {median(times):.0f} | {quantiles(times, n=20)[-1]:.0f} |")


if __name__ == "__main__":
    main()
