"""The page in Chromium: cold start, playback, seeking and training speed. `python -m benchmarks.page`."""

from statistics import median
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.inputs import CORE, header, row
from tests.browser.player import Player
from tests.chromium import launch
from tests.support import serving

WATCH_FIRST_STEP = """new MutationObserver(() => {
    if (document.querySelector(".stage[data-drawn]")) window.firstDrawn ??= performance.now();
}).observe(document, {subtree: true, attributes: true, attributeFilter: ["data-drawn"]});"""

COLD = """() => [firstDrawn, performance.getEntriesByType("resource")
    .filter((file) => /\\.(js|css)$/.test(file.name) && file.startTime < firstDrawn)
    .reduce((sum, file) => sum + file.encodedBodySize, 0) / 1000]"""

# At this speed every frame has something new to draw, and a run that ends starts again.
FRAMES = """async () => {
    const {playback, stage, session} = studio.figure;
    playback.setSpeed(playback.dwell * playback.speed / 12);
    playback.loop = [0, session.run.last];
    let drawn = 0;
    stage.onDraw.add(() => drawn++);
    playback.play();
    const began = performance.now();
    await new Promise((done) => setTimeout(done, 3000));
    playback.pause();
    return drawn / (performance.now() - began) * 1000;
}"""

# Until the frame after the one that draws it, so that the painting is counted.
SEEKS = """async () => {
    const {playback, session} = studio.figure;
    const times = [];
    for (const share of [0.9, 0.1, 0.77, 0.33, 1, 0.5, 0.02, 0.6, 0.25]) {
        await new Promise((done) => setTimeout(done, 100));
        const began = performance.now();
        playback.seek(session.run.steps[Math.floor(share * (session.run.steps.length - 1))].index);
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        times.push(performance.now() - began);
    }
    return Math.max(...times);
}"""

# As a held arrow key turns it.
TURNS = """async (button) => {
    let drawn = 0;
    studio.figure.stage.onDraw.add(() => drawn++);
    const began = performance.now();
    while (performance.now() - began < 3000) {
        button.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft", repeat: true}));
        await new Promise(requestAnimationFrame);
    }
    return drawn / (performance.now() - began) * 1000;
}"""

# From asking for the run until its last epoch has been played, at top speed.
EPOCHS = """async (hidden) => {
    const {playback, session} = studio.figure;
    const params = {hidden, batch_size: 10, test_share: 0.5, max_epochs: 2000, tolerance: 0};
    const until = (ready) => new Promise((done) => session.watch(() => ready() && done()));
    playback.setSpeed(250);
    const began = performance.now();
    session.load({algorithm: "neural-network", params, data: {preset: "spirals", n: 500}});
    await until(() => !session.waiting);
    playback.play();
    await until(() => session.atEnd);
    return [session.run.end.result.epochs, session.run.end.result.epochs / (performance.now() - began) * 1000];
}"""
PLAYGROUND: list[tuple[list[int], int]] = [([4, 2], 52), ([8, 8, 8], 17), ([8] * 6, 9)]


def new_page(browser: Browser) -> Any:
    return browser.new_page(viewport={"width": 1440, "height": 810})


def cold(browser: Browser, address: str, name: str, seed: int) -> list[float]:
    page = new_page(browser)
    page.add_init_script(WATCH_FIRST_STEP)
    page.wait_for_timeout(1000)  # the browser is still closing the last window and starting this one
    Player(page, address).open(f"/play/{name}?seed={seed}")
    measured: list[float] = page.evaluate(COLD)
    page.close()
    return measured


def main() -> None:
    with serving() as address, sync_playwright() as playwright:
        browser = launch(playwright)
        header("cold page", "first drawn step, ms", "script and style, KB")
        for name in CORE:
            row(
                name,
                *map(median, zip(*(cold(browser, address, name, seed) for seed in range(5)), strict=True)),
            )

        header("playback", "points", "frames a second", "slowest of 9 seeks, ms")
        for name, preset in CORE.items():
            for n in (10_000, 100_000):
                eps = f"&eps={0.5 * (300 / n) ** 0.5:.3f}" * (name == "dbscan")
                player = Player(new_page(browser), address).open(f"/play/{name}?data={preset}&n={n}{eps}")
                assert player.last > 0
                row(name, n, player.page.evaluate(FRAMES), player.page.evaluate(SEEKS))
                player.page.close()

        header("turning in 3-D", "frames a second")
        for name in ("gradient-descent", "optimizers", "image-segmentation"):
            player = Player(new_page(browser), address).open(f"/play/{name}?step=end")
            for switch in player.button("3-D").all():
                switch.click()
            row(name, player.button("Turn the 3-D view").evaluate(TURNS))
            player.page.close()

        header("hidden layers", "epochs", "epochs a second", "Playground, as stated", "ratio")
        player = Player(new_page(browser), address).open("/play/neural-network")
        for hidden, theirs in PLAYGROUND:
            epochs, rate = player.page.evaluate(EPOCHS, hidden)
            row("-".join(map(str, hidden)), epochs, rate, theirs, f"{rate / theirs:.0f}×")


if __name__ == "__main__":
    main()
