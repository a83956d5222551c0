"""WCAG 2.2 AA, and screens of every size."""

import re

import pytest
from playwright.sync_api import expect

import mlsteps
from mlsteps.registry import ids
from tests.browser.exported import Exported
from tests.browser.player import Player
from tests.support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# A theme changes only colours, so the other rules run once.
AUDIT = """async (crowded) => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const found = [];
    for (const theme of ["dark", "contrast", "light"]) {
        document.documentElement.dataset.theme = theme;
        const runOnly = theme === "light" ? tags : ["color-contrast", "link-in-text-block"];
        const {violations} = await axe.run({runOnly, resultTypes: ["violations"], preload: false, iframes: false});
        for (const {id, nodes} of violations)
            for (const {html, failureSummary} of nodes)
                if (!(crowded && id === "target-size" && html.includes('class="target')))
                    found.push(`${theme}, ${id}: ${html.slice(0, 150)} ${failureSummary}`);
    }
    return found;
}"""
# What is out of sight or in collision, over the first steps and the last.
MISFITS = """async (scrolls) => {
    const {session} = studio;
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const page = document.documentElement;
    const found = [];
    for (const step of [0, 1, 2, 3, 4, session.run.last]) {
        session.seek(step);
        await new Promise(requestAnimationFrame);
        const [plot, caption, player] = [".plot", ".caption", ".transport"].map(box);
        const faults = {
            sideways: page.scrollWidth > page.clientWidth,
            scrolls: !scrolls && page.scrollHeight > page.clientHeight,
            "small plot": plot.top < 0 || plot.height < 150,
            "caption covered": caption.top < plot.bottom || caption.bottom > player.top,
            "narration covered": !scrolls && [".telling", ".narration"].some((part) => box(part).bottom > player.top + 1),
            "player out of sight": player.bottom > innerHeight + 1,
        };
        found.push(...Object.keys(faults).filter((name) => faults[name]).map((name) => `step ${step}: ${name}`));
    }
    return found;
}"""
PHONE = {"width": 390, "height": 750, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def audit():
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")

    def run(page, crowded=False):
        """`crowded`: handles may overlap. WCAG exempts targets whose place is their meaning, but axe cannot tell."""
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text("utf-8"))
        assert page.evaluate(AUDIT, crowded) == []

    return run


@pytest.mark.parametrize("name", ids())
def test_axe_finds_nothing_in_any_algorithm(player, audit, name):
    player.open(f"/play/{name}?step=end")
    player.page.evaluate("document.querySelectorAll('.sidebar details').forEach((part) => part.open = true)")
    audit(player.page)


@pytest.mark.parametrize(
    ("path", "ready"), [("/", "[data-drawn]"), ("/docs", ".opblock"), ("/embed/kmeans", "body[data-ready]")]
)
def test_axe_finds_nothing_on_the_other_pages(page, server, audit, path, ready):
    page.goto(server + path)
    page.wait_for_selector(ready)
    audit(page)


def test_axe_finds_nothing_on_the_page_for_a_wrong_address(page, server, audit):
    # Chromium would log the 404 as an error.
    page.route("**/nothing", lambda route: route.fulfill(response=route.fetch(), status=200))
    page.goto(f"{server}/play/nothing")
    audit(page)


def test_axe_finds_nothing_in_an_exported_file(page, audit, tmp_path):
    page.goto(mlsteps.run({"algorithm": "gradient-descent"}).export(tmp_path / "figure.html").as_uri())
    audit(Exported(page).page)


def test_axe_finds_nothing_in_the_code_an_answer_or_the_import_of_a_table(player, audit):
    page = player.open("/play/kmeans?step=3").page
    for key, opened in [("j", ".why"), ("c", ".code [aria-current]")]:
        page.keyboard.press(key)
        expect(page.locator(opened).first).to_be_visible()
    audit(page)
    page.keyboard.press("c")
    player.press("Table").press("Use my own data…")
    expect(page.get_by_role("dialog")).to_be_visible()
    audit(page)


def test_axe_finds_nothing_in_what_the_headers_buttons_open(player, audit):
    count = player.open("/play/gradient-descent").page.locator(".actions button:visible").count()
    for place in range(count):
        player.open("/play/gradient-descent?step=3").press("3-D")
        player.page.locator(".actions button:visible").nth(place).click()
        player.page.wait_for_load_state("networkidle")
        audit(player.page)


def test_axe_finds_nothing_on_a_phone_or_in_a_refusal(new_page, server, audit):
    player = Player(new_page(**PHONE), server)
    audit(player.open("/play/kmeans?step=3").page, crowded=True)
    audit(player.type("Clusters k", 0).page)


@pytest.mark.parametrize("name", ids())
def test_plot_caption_and_player_are_in_sight_together_on_any_screen(player, name):
    player.open(f"/play/{name}")
    for width, height, key in [(390, 750, None), (1440, 810, None), (1024, 768, None), (1024, 768, "p")]:
        player.page.set_viewport_size({"width": width, "height": height})
        if key:
            player.page.keyboard.press(key)
        assert player.page.evaluate(MISFITS, width < 600) == [], (width, key)


@pytest.mark.parametrize("name", ids())
def test_each_panel_is_described_in_words(player, name):
    for canvas in player.open(f"/play/{name}?step=end").page.locator(".plot canvas").all():
        expect(canvas).to_have_accessible_name(re.compile(r"\w"))
        expect(canvas).to_have_accessible_description(re.compile(r"\w.*\.$"))
        expect(canvas).not_to_have_accessible_description(re.compile("NaN|undefined|null"))


def test_the_description_follows_the_step(player):
    player.open("/play/kmeans?scenario=works")
    plot = player.page.locator("[data-panel=data] canvas")
    expect(plot).to_have_accessible_description(re.compile(r"300 points.* A at \(0\.6, 4\.6\)"))
    player.seek(player.last)
    expect(plot).to_have_accessible_description(re.compile(r"300 points: 100 in group 1"))


def test_steps_are_announced_but_play_only_when_it_stops(player):
    player.open("/play/kmeans").press("Next step")
    expect(player.page.locator("[role=status][aria-live=polite][aria-busy=false]")).to_be_visible()
    voice = player.page.locator(".unseen[aria-live=polite]")
    player.button("Play").click()
    expect(player.caption).to_have_attribute("aria-live", "off")
    expect(voice).to_be_empty()
    player.page.get_by_label("Speed").select_option("250")
    expect(voice).to_contain_text(f"{player.settle(player.last).caption.inner_text()} Converged.")


def test_with_reduced_motion_marks_go_straight_to_their_places(new_page, server):
    player = Player(new_page(reduced_motion="reduce"), server).open("/play/kmeans?step=1")
    player.page.evaluate(
        """() => {
            const {stage} = studio.figure;
            window.seen = new Set();
            stage.onDraw.add(() => seen.add(stage.plots.get("data").canvas.toDataURL()));
        }"""
    )
    player.page.keyboard.press("ArrowRight")
    assert player.settle(2).page.evaluate("seen.size") == 1


def test_tab_reaches_a_handle_and_the_arrows_move_it(player):
    before = player.open("/play/kmeans?scenario=works").spec["params"]["centres"]
    for _ in range(40):
        player.page.keyboard.press("Tab")
        if player.page.locator(".grip:focus").count():
            break
    player.page.keyboard.press("ArrowRight")
    assert player.settle(0).spec["params"]["centres"][0][0] > before[0][0]


def test_a_refused_setting_is_unfolded(player):
    player.open("/play/kmeans?restarts=0")
    expect(player.page.locator("[aria-invalid=true]")).to_be_visible()


def test_a_thumb_can_choose_a_scenario_and_step(new_page, server):
    player = Player(new_page(**PHONE), server).open("/play/kmeans")
    player.page.get_by_role("combobox", name="Scenario").select_option("Rings defeat it")
    player.settle().button("Next step").tap()
    assert player.settle(1).spec["data"]["preset"] == "rings"
    controls = player.page.locator(
        ":is(.bar, .transport, .sidebar) :is(button, select, [type=range]):visible"
    )
    sizes = controls.evaluate_all(
        "(all) => all.map((c) => [Math.min(c.offsetWidth, c.offsetHeight), c.outerHTML])"
    )
    assert len(sizes) > 20
    assert [html for size, html in sizes if size < 44] == []
