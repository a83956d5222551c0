"""A lesson as a student reads it, a lecturer presents it and an author writes it."""

import re

import pytest
from playwright.sync_api import expect

from mlsteps.lessons.shelf import Shelf
from tests.browser.exported import open_offline
from tests.browser.test_for_everyone import audit  # noqa: F401
from tests.lessons.support import DOT, FOUR, block, written
from tests.support import command_line, serving

QUESTION = block("Which?", "- [ ] This", "  Look again.", "- [x] That", "", "Because $x^2$.", kind="question")
TALK = "\n".join(
    [
        "# A talk\n\nHello.\n\n## Four points\n\n![A dot](<a dot.svg>) With [one centre](#four?k=1&centres=null).\n",
        block(FOUR, "name: four", "step: 1", "loop: 1-3"),
        QUESTION,
        "## Much to say\n",
        *(f"Paragraph {n}. {'Some more words. ' * 20}\n" for n in range(8)),
        block("algorithm: kmeans", "name: guess", "quiz: once"),
        block(FOUR, "name: pair", "versus: dbscan;eps=1;min_points=2", "step: end"),
    ]
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "a dot.svg").write_text(DOT)
    written(folder, TALK, "talk.md")
    written(folder, block("algorithm: perceptron", "scenario: xor", "step: end"), "xor.md")
    written(folder, block("algorithm: nothing") + "| a |\n|--:|\n| 1 |", "faulty.md")
    return folder


@pytest.fixture(scope="module")
def lecturer(folder):
    with serving("--lessons", folder) as address:
        yield address


def opened(page, address):
    page.goto(address)
    page.wait_for_selector("body[data-ready]")
    return page


def started(figure):
    figure.scroll_into_view_if_needed()
    expect(figure).to_have_attribute("data-ready", "")
    return figure


def step_of(figure):
    return figure.get_by_role("slider", name="Step", exact=True)


def test_a_student_completes_a_lesson_with_right_and_wrong_answers(page, server):
    page.goto(server)
    expect(page.locator("#begin")).to_have_text("Start the course")
    page.get_by_role("link", name="Fitting a line by gradient descent").click()
    page.wait_for_selector("body[data-ready]")
    first = page.get_by_role("region", name="Question 1")
    first.get_by_role("button", name="Twice as much").click()
    expect(first.get_by_text("We average their squares")).to_be_visible()
    expect(first.get_by_text("four times the area")).to_be_hidden()
    first.get_by_role("button", name="Four times as much").click()
    expect(first.get_by_text("four times the area")).to_be_visible()
    page.get_by_role("button", name="Lower it").click()

    page.goto(server)
    page.get_by_role("link", name="Continue").click()
    expect(page).to_have_url(re.compile("/lessons/gradient-descent#on-"))
    expect(page.locator("#score")).to_contain_text("2 of 4")
    started(page.locator("[id='figure:predict']")).locator(".quiz-options button").first.click()
    expect(page.locator(".quiz")).to_have_attribute("data-state", re.compile("right|wrong"))
    page.get_by_role("button", name="A lower learning rate").click()
    page.get_by_role("button", name="One learning rate now suits").click()
    expect(page.locator("#score")).to_contain_text("Lesson complete: 3 of 4 right first time.")
    page.locator("[rel=next]").scroll_into_view_if_needed()
    page.wait_for_function("() => localStorage['mlsteps.lessons'].includes('\"read\":1')")
    page.goto(server)
    expect(page.get_by_role("link", name="Fitting a line by gradient descent, finished")).to_be_visible()


@pytest.mark.parametrize("id", Shelf().entries())
def test_every_figure_and_formula_of_the_course_shows(page, server, id):
    for figure in opened(page, f"{server}/lessons/{id}").locator("figure.live").all():
        expect(started(figure).locator("canvas").first).to_be_visible()
    expect(page.locator(".tex:not(:has(math)), .temml-error, .fault")).to_have_count(0)


def test_figures_wait_to_be_near_and_leave_scrolling_alone(page, server):
    opened(page, f"{server}/lessons/gradient-descent")
    started(page.locator("figure.live").first).locator("canvas").first.hover()
    expect(page.locator("figure.live").last.locator("canvas")).to_have_count(0)
    page.get_by_role("button", name="Next step").first.click()
    page.keyboard.press("ArrowRight")
    expect(step_of(page).first).to_have_value("3")
    for scroll in (lambda: page.mouse.wheel(0, 100), lambda: page.keyboard.press("PageDown")):
        before = page.evaluate("scrollY")
        scroll()
        page.wait_for_function("(before) => scrollY > before + 90", arg=before)
    expect(step_of(page).first).to_have_value("3")


def test_a_quoted_number_takes_its_figure_there(page, server):
    opened(page, f"{server}/lessons/gradient-descent").get_by_role("link", name="16", exact=True).click()
    expect(page.locator("[id='figure:rate']")).to_contain_text("Iteration 16 of 16")


def test_a_handle_in_a_figure_can_be_moved_and_reset(page, server):
    figure = started(opened(page, f"{server}/lessons/gradient-descent").locator("[id='figure:map']"))
    expect(figure.locator(".formula")).to_contain_text("∂")
    before = figure.locator(".formula").text_content()
    figure.locator(".grip").first.press("ArrowUp")
    expect(figure.locator(".formula")).not_to_have_text(before)
    figure.get_by_role("button", name="Reset").click()
    expect(figure.locator(".formula")).to_have_text(before)


def test_a_remedy_that_leads_to_another_algorithm_keeps_the_lesson_open(page, lecturer):
    figure = started(opened(page, f"{lecturer}/lessons/xor").locator("figure.live"))
    with page.context.expect_page() as other:
        figure.get_by_role("button", name=re.compile("network|layer")).click()
    expect(other.value).to_have_url(re.compile("/play/neural-network"))
    expect(page).to_have_url(re.compile("/lessons/xor"))


def test_a_clicker_goes_through_a_figure_then_an_answer_then_on(page, lecturer):
    opened(page, f"{lecturer}/lessons/talk").keyboard.press("F5")
    figure, place = page.locator("[id='figure:four']"), page.locator(".slide-bar span")
    for _ in range(2):
        page.keyboard.press("PageDown")
    started(figure).get_by_role("button", name="Next step").click()  # the focus is now in the figure
    page.keyboard.press("PageDown")
    expect(step_of(figure)).to_have_value("3")
    page.keyboard.press("PageDown")
    expect(page.get_by_text("Which?")).to_be_visible()
    expect(page.get_by_text("Because")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.get_by_text("Because")).to_be_visible()

    seen = []
    while len(seen) < 8:
        page.keyboard.press("PageDown")
        assert page.locator("article").evaluate("(slide) => slide.scrollHeight <= slide.clientHeight")
        seen += [text[:11] for text in page.locator("article > p:visible").all_inner_texts()]
    assert seen == [f"Paragraph {n}" for n in range(8)]
    here = place.inner_text()
    page.reload()
    expect(place).to_have_text(here)
    page.keyboard.press("Escape")
    expect(page.locator("#score")).to_contain_text("0 of 1")


def test_an_exported_lesson_works_offline(new_page, folder, tmp_path):
    assert command_line("export", folder / "talk.md", cwd=tmp_path).returncode == 0
    page, asked = open_offline(new_page, tmp_path / "talk.html")
    figure = started(page.locator("[id='figure:four']"))
    expect(step_of(figure)).to_have_value("1")
    assert page.get_by_alt_text("A dot").evaluate("(image) => image.naturalWidth") == 40
    page.get_by_role("link", name="one centre").click()
    expect(figure.get_by_role("img", name="Inertia: 101")).to_be_visible()
    page.get_by_role("button", name="That").click()
    expect(page.locator(".verdict math")).to_be_visible()
    expect(started(page.locator("[id='figure:guess']")).locator(".quiz")).to_have_attribute(
        "data-state", "open"
    )
    second = started(page.locator("[id='figure:pair']")).get_by_role("group", name="Run 2")
    expect(second).to_contain_text("2 clusters")
    page.keyboard.press("p")
    expect(page.get_by_role("button", name="Next slide")).to_be_visible()
    assert asked == []


@pytest.mark.parametrize(
    "address", ["kmeans?data=rings&k=4&seed=3&step=2", "optimizers?step=2", "knn?step=2&versus=k=15"]
)
@pytest.mark.parametrize("drawn", [False, True])
def test_a_copied_block_gives_the_same_moment(page, server, tmp_path, address, drawn):
    opened(page, f"{server}/play/{address}")
    if drawn:
        data = {"points": [[n, n * n % 7] for n in range(20)], "labels": ["a", "b"] * 10}
        page.evaluate("(data) => studio.session.spec.data.preset && studio.session.edit({data})", data)
        page.wait_for_function("() => !studio.figure.playback.session.waiting")
    page.get_by_role("button", name="Share").click()
    page.get_by_role("tab", name="Lesson").click()
    expect(page.get_by_role("button", name="Copy as lesson block")).to_be_visible()
    lesson = written(tmp_path, page.get_by_label("The lesson block").input_value())
    assert lesson.faults == []
    (figure,) = lesson.figures.values()
    assert (figure.versus and figure.versus.params["k"]) == (15 if "versus" in address else None)
    assert (figure.spec, figure.step) == (page.evaluate("studio.session.spec"), 2)


@pytest.mark.parametrize("width", [1440, 360])
def test_axe_finds_nothing_in_a_lesson(new_page, lecturer, audit, width):  # noqa: F811
    page = opened(new_page(width), f"{lecturer}/lessons/gradient-descent")
    for figure in page.locator("figure.live").all()[:4]:
        started(figure)
    for choice in ("Twice as much", "Four times as much", "Raise it"):
        page.get_by_role("button", name=choice).click()
    audit(page)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    audit(opened(page, f"{lecturer}/lessons/faulty"))
    audit(opened(page, f"{lecturer}/lessons/talk?present=1&slide=4"))
