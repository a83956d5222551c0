"""Moving through a run, changing it, and losing the server."""

import pytest
from playwright.sync_api import expect

from mlsteps.registry import ids
from tests.browser.player import Player
from tests.support import serving


def test_a_typed_address_opens_that_moment(player, api):
    player.open("/play/kmeans?data=rings&k=2&seed=3&step=4")
    spec = {"algorithm": "kmeans", "seed": 3, "params": {"k": 2}, "data": {"preset": "rings"}}
    assert player.step == 4
    expect(player.caption).to_have_text(api.stream(spec, at=4).steps[0]["caption"])


def test_it_steps_by_iteration_and_by_event_and_lights_the_pseudocode(player):
    player.open("/play/kmeans?scenario=empty")
    assert player.press("Next event").step == 2
    expect(player.page.locator("[aria-current=step]")).to_have_text("Refill any empty cluster")
    assert [player.press("Next iteration").step for _ in range(2)] == [3, 5]
    assert player.press("Previous iteration").step == 3
    assert player.press("Restart").step == 0


def test_marks_pass_through_places_between_two_steps(player):
    player.open("/play/kmeans?step=1")
    player.page.evaluate(
        """() => {
            const {stage} = studio.figure;
            window.seen = new Set();
            stage.onDraw.add(() => seen.add(stage.plots.get("data").frame.marks.find((m) => m.key === "data/centres").x[0]));
        }"""
    )
    player.page.clock.install()
    player.page.clock.pause_at(2**41)
    player.page.keyboard.press("ArrowRight")
    player.page.clock.run_for(600)
    assert player.page.evaluate("seen.size") > 10


def test_fast_playback_draws_at_every_frame(player):
    player.open("/play/dbscan")
    frames, drawings = player.page.evaluate(
        """async () => {
            const {playback, stage} = studio.figure;
            let drawings = 0;
            stage.onDraw.add(() => drawings++);
            playback.setSpeed(playback.dwell / 8);
            playback.play();
            let frames = 0;
            while (frames < 20 && playback.playing) {
                await new Promise(requestAnimationFrame);
                frames++;
            }
            return [frames, drawings];
        }"""
    )
    assert drawings >= 0.8 * frames > 5


def test_the_formula_has_the_numbers_in_it(player):
    player.open("/play/gradient-descent?scenario=good-rate&step=3")
    expect(player.page.locator(".formula math").first).to_contain_text("0.12")


def test_a_new_seed_restarts_from_other_centres(player):
    player.open("/play/kmeans?step=3").press("New seed")
    assert (player.step, player.spec["seed"], player.spec["params"]["centres"]) == (0, 1, None)


def test_an_exact_value_reruns_and_a_bad_one_is_named(player):
    player.open("/play/kmeans").type("Clusters k", 5)
    assert len(player.page.evaluate("studio.session.run.end.result.centres")) == 5
    player.type("Clusters k", 0)
    expect(player.caption).to_contain_text("Clusters k: Input should be greater than or equal to 1")
    player.type("Clusters k", 2)
    expect(player.caption).to_contain_text("centre")


def test_points_are_added_moved_and_removed(player):
    player.open("/play/gradient-descent").press("Clear")
    for x, y in [(0, 1), (1, 2), (2, 5)]:
        player.click(x, y)
    player.drag((2, 5), (2, 3))
    assert player.page.evaluate("studio.session.run.end.result.best.slope") == pytest.approx(1, abs=0.03)
    player.press("Erase").click(1, 2)
    assert [round(x) for x, _ in player.spec["data"]["points"]] == [0, 2]


def test_a_step_that_the_stream_left_out_is_fetched(player):
    player.open("/play/gradient-descent?tolerance=0&max_iterations=2000&learning_rate=0.001")
    assert player.last == 6000
    expect(player.page.get_by_text("Some steps skipped")).to_be_visible()
    player.seek(5001)
    expect(player.page.locator(".place")).to_contain_text("Iteration 1,667 of 2,000")


def test_a_remedy_cures_divergence(player):
    player.open("/play/gradient-descent?scenario=diverging&step=end")
    player.page.get_by_role("button", name="Use a rate of").click()
    expect(player.page.locator(".note")).to_contain_text("Converged")


def test_without_the_server_it_says_so_keeps_the_points_and_recovers(page):
    with serving() as address:
        player = Player(page, address).open("/play/kmeans")
        page.wait_for_load_state("networkidle")
    player.click(10.5, 8)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert len(player.spec["data"]["points"]) == 301
    with serving(port=address.rpartition(":")[2]):
        expect(page.get_by_role("alert")).to_be_hidden()
        assert len(page.evaluate("studio.session.run.data.x")) == 301


def test_the_gallery_draws_each_card_from_a_run(new_page, server):
    page = new_page(height=3000)
    page.goto(server)
    expect(page.locator(".card canvas[data-drawn]")).to_have_count(len(ids()))
    pictures = page.evaluate("[...document.querySelectorAll('.card canvas')].map((c) => c.toDataURL())")
    assert len(set(pictures)) == len(ids())


def test_the_api_page_needs_no_other_site(page, server):
    page.goto(f"{server}/docs")
    expect(page.get_by_text("/api/run").first).to_be_visible()


def test_the_lit_line_is_in_sight_on_a_short_screen(player):
    player.page.set_viewport_size({"width": 1366, "height": 768})
    player.open("/play/neural-network?step=12")
    expect(player.page.locator(".pseudocode [aria-current]").first).to_be_in_viewport(ratio=0.9)


def test_a_balls_count_is_written_outside_it(player):
    player.open("/play/dbscan?step=9")
    gaps = player.page.evaluate(
        """() => {
            const {marks, taken, x, y} = studio.figure.stage.plots.get("data").frame;
            const ball = marks.find((mark) => mark.key === "data/visitor-ball");
            const [label, across, up] = [taken.at(-1), x(ball.x), y(ball.y)];
            const beyond = [label.left - across, across - label.right, label.top - up, up - label.bottom];
            return Math.max(...beyond) - ball.rx * x.perUnit;
        }"""
    )
    assert gaps > 0
