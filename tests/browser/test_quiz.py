"""Predict, then reveal, as a student and a lecturer meet it."""

import pytest
from playwright.sync_api import expect

import mlsteps
from mlsteps.links import read_link
from tests.browser.exported import Exported, open_offline
from tests.browser.hands import POINTS, marks_of, phone
from tests.browser.hosts import course_site
from tests.browser.player import Player
from tests.browser.test_for_everyone import audit  # noqa: F401
from tests.support import command_line, spec_of

# Centre A, at (−1, 6), gets the first three points and goes to (1, 1). B goes to (8, 7).
SPEC = spec_of("kmeans", POINTS, k=2, centres=[[-1, 6], [11, 7]])
CORE_FIRST = "dbscan?scenario=order&quiz=1"


def card(player, state):
    found = player.page.locator(".quiz")
    expect(found).to_have_attribute("data-state", state)
    player.settle()
    return found


def asked_where(player):
    player.open("/play/kmeans")
    player.page.evaluate("(spec) => studio.session.load(spec, {step: 1})", SPEC)
    player.settle().press("Quiz me")
    expect(card(player, "open")).to_contain_text("where centre A goes")
    return player


def test_a_click_near_the_mean_is_right_and_adds_no_point(player):
    asked_where(player).click(1.2, 1)
    expect(card(player, "right")).to_contain_text("the answer is (1, 1): 0.2")
    expect(card(player, "right")).to_contain_text("1 of 1 right")
    assert (player.step, player.spec["data"]["points"]) == (2, POINTS)


def test_a_click_far_off_shows_the_guess_beside_the_truth_and_why(player):
    asked_where(player).click(4, 5)
    expect(card(player, "wrong")).to_contain_text("mean of its 3 points")
    expect(card(player, "wrong")).to_contain_text("0 of 1 right")
    miss = marks_of(player)["miss"]
    assert [miss[name] for name in ("x", "y", "x2", "y2")] == pytest.approx([4, 5, 1, 1], abs=0.05)


def test_a_position_can_be_tapped(new_page, server):
    player = asked_where(phone(new_page, server))
    player.page.touchscreen.tap(*player.pixel(1, 1))
    card(player, "right")
    assert player.spec["data"]["points"] == POINTS
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_position_can_be_given_by_keyboard(player):
    keys = asked_where(player).page.keyboard
    keys.press("Tab")
    cross = marks_of(player.settle())["guess"]
    (x, y), (to_x, to_y) = player.pixel(cross["x"], cross["y"]), player.pixel(1, 1)
    for key, pixels in (("ArrowLeft", x - to_x), ("ArrowDown", to_y - y)):
        for _ in range(round(pixels / 8)):
            keys.press(key)
    assert player.step == 1
    keys.press("Enter")
    card(player, "right")
    keys.press("Tab")
    expect(player.button("Earlier question")).to_be_focused()


def test_a_whole_quiz_by_keyboard_keeps_the_score_and_can_be_taken_again(player):
    player.open("/play/perceptron?scenario=and")
    keys = player.page.keyboard
    keys.press("q")
    # AND rests, rests, rests and fires. The second answer is wrong, and the third is skipped.
    for key, state in (("1", "right"), ("2", "wrong"), ("ArrowRight", "skipped"), ("2", "right")):
        card(player, "open")
        keys.press(key)
        card(player, state)
        if player.button("Next question").count():
            keys.press("ArrowRight")
    expect(card(player, "right")).to_contain_text("2 of 3 right")
    player.press("Try again")
    expect(card(player, "open")).to_contain_text("Question 1 of 4")
    expect(card(player, "open")).not_to_contain_text("right")


def test_a_wrong_option_is_told_its_slip(player):
    player.open("/play/perceptron?quiz=1").press("w = (−0.51, 0.81) and b = 0.6")
    expect(card(player, "wrong")).to_contain_text("sign the wrong way round")
    expect(card(player, "wrong")).to_contain_text("The answer is “w = (−0.29, 0.99) and b = 0.4”")


@pytest.mark.parametrize(
    ("name", "shown", "covered"),
    [
        ("kmeans", {"points", "centres", "asked"}, {"inertia"}),
        ("dbscan", {"points", "asked", "asked-ball"}, set()),
        ("knn", {"points", "asked"}, {"ranking", "vote"}),
        ("perceptron", {"points", "asked", "now"}, {"table"}),
        ("gradient-descent", {"gaps", "line", "points", "title"}, {"surface"}),
    ],
)
def test_nothing_gives_an_open_question_away(player, audit, name, shown, covered):  # noqa: F811
    page = player.open(f"/play/{name}?quiz=1").page
    card(player, "open")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.mouse.move(
        *player.pixel(*page.evaluate("['x', 'y'].map((side) => studio.session.run.data[side][0])"))
    )
    page.keyboard.press("j")
    audit(page)
    assert not [url for url in asked if "explain" in url]
    assert set(marks_of(player.settle())) == shown
    assert {plot.get_attribute("data-panel") for plot in page.locator(".covered").all()} == covered
    assert "-whole" not in page.evaluate("JSON.stringify(studio.figure.stage.picture)")
    for part in (".caption", ".formula", ".note", ".why", ".coming"):
        expect(page.locator(part)).to_be_hidden()
    assert page.locator(".timeline path").get_attribute("d") == ""
    assert player.button("Next step").get_attribute("title") == "Next step (→)"
    page.keyboard.press("1")
    expect(page.locator(".covered")).to_have_count(0)
    audit(page, crowded=True)


def test_the_boundary_stays_secret_until_the_last_query_is_answered(player):
    player.open("/play/knn?quiz=1")
    for last in (False, False, True):
        player.page.keyboard.press("1")
        player.settle()
        assert any(key.startswith("field") for key in marks_of(player)) == last
        player.press("Next step")


def test_the_step_before_a_question_does_not_name_the_next(player):
    player.open(f"/play/{CORE_FIRST}").seek(6)
    card(player, "idle")
    expect(player.page.locator(".coming")).to_be_empty()
    player.seek(5)
    expect(player.page.locator(".coming")).to_contain_text("Next:")


def test_play_stops_at_a_question_at_any_speed_but_the_timeline_passes_it(player):
    player.open("/play/dbscan?quiz=1").press("Core")
    player.page.get_by_label("Speed").select_option("250")
    player.button("Play").click()
    expect(card(player, "open")).to_contain_text("Question 2")
    expect(player.button("Play")).to_be_visible()
    player.seek(player.last)
    expect(card(player, "idle")).to_contain_text("1 of 1 right")
    expect(player.caption).to_contain_text("Every point has been visited")


def test_a_change_of_setting_or_the_switch_ends_an_open_question(player):
    player.open("/play/knn?quiz=1").type("Neighbours k", 1)
    card(player, "idle")
    player.press("First question")
    expect(card(player, "open")).to_contain_text("nearest point votes")
    player.press("Quiz me")
    expect(player.page.locator(".quiz")).to_be_hidden()
    expect(player.caption).to_contain_text("no training")
    assert any(key.startswith("field") for key in marks_of(player))
    player.page.wait_for_function("() => !location.search.includes('quiz')")


def test_an_algorithm_without_questions_has_no_switch(player):
    expect(player.open("/play/pca").button("Quiz me")).to_have_count(0)


def test_a_clicker_alone_asks_reveals_and_goes_on(player, audit):  # noqa: F811
    page = player.open("/play/gradient-descent?quiz=1&present=1").page
    card(player, "open")
    audit(page)
    for state, step in (("skipped", 3), ("idle", 4), ("idle", 5), ("open", 5), ("skipped", 6)):
        page.keyboard.press("PageDown")
        card(player, state)
        assert player.step == step
    expect(card(player, "skipped")).to_contain_text("The answer: 0.1297")
    page.keyboard.press("PageUp")
    page.keyboard.press("PageDown")
    card(player, "open")


def test_an_embed_asks_and_tells_its_parent(page, server):
    frame = f'<iframe src="{server}/embed/{CORE_FIRST}&autoplay=1" width=700 height=480 sandbox="allow-scripts"></iframe>'
    with course_site({"/a.html": frame}) as site:
        page.goto(f"{site}/a.html")
        page.evaluate("heard = []; addEventListener('message', ({data}) => data.type && heard.push(data))")
        figure = Exported(page.locator("iframe").element_handle().content_frame())
        card(figure, "open")
        figure.press("Noise")
        card(figure, "wrong")
        figure.press("Next question").press("Core")
        card(figure, "right")
        assert page.evaluate("heard") == [
            {"type": "mlsteps:answer", "step": 1, "right": False},
            {"type": "mlsteps:answer", "step": 2, "right": True},
        ]


def test_share_and_export_carry_the_quiz(player, new_page, tmp_path):
    page = player.open("/play/dbscan?scenario=order").page
    player.button("Share").click()
    page.get_by_role("tab", name="Embed").click()
    page.get_by_label("Quiz the reader").check()
    preview = page.locator("iframe[src*='quiz=1']")
    assert read_link(preview.get_attribute("src")).options["quiz"] == "1"
    page.keyboard.press("Escape")
    player.button("Export").click()
    page.get_by_role("button", name="Web page").click()
    page.get_by_label("Quiz the reader").check()
    with page.expect_download() as download:
        player.button("Save page").click()
    download.value.save_as(tmp_path / "saved.html")
    offline, asked = open_offline(new_page, tmp_path / "saved.html")
    card(Exported(offline).press("Core"), "right")
    assert asked == []


@pytest.mark.parametrize("way", ["python", "command"])
def test_a_file_asks_offline_by_touch(new_page, tmp_path, audit, way):  # noqa: F811
    file = tmp_path / "quiz.html"
    if way == "python":
        mlsteps.run("dbscan", [[0, 0], [0, 1], [1, 0], [5, 5]], eps=1, min_points=3).export(file, quiz=True)
    else:
        command_line("export", "/play/dbscan?scenario=order", "--quiz", "-o", file).check_returncode()
    page, asked = open_offline(new_page, file, width=390, height=600, has_touch=True)
    figure = Exported(page)
    figure.button("Border").tap()
    expect(card(figure, "wrong")).to_contain_text("The answer is “Core”")
    audit(page)
    assert asked == []


def test_a_page_can_ask_just_the_first_question_from_a_step(page, server):
    player = Player(page, server).open("/play/knn?step=3")
    page.evaluate(
        "import('/static/js/quiz/quiz.js').then(({quizOf}) => quizOf(studio.figure).start({once: true}))"
    )
    expect(card(player, "open")).to_contain_text("Query 2")
    page.keyboard.press("1")
    player.press("Next step")
    card(player, "idle")
    assert player.step == 17
