import re
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

import mlsteps
from mlsteps.registry import describe, ids
from tests.browser.exported import Exported, open_offline
from tests.support import ENVIRONMENT, command_line, scenario


def exported(folder, link, *arguments):
    done = command_line("export", link, "-o", folder / "figure.html", *arguments)
    assert done.returncode == 0, done.stderr
    return folder / "figure.html"


def framed(new_page, folder, frame):
    (folder / "host.html").write_text(f"<!doctype html><meta charset=utf-8>{frame}", "utf-8")
    page, asked = open_offline(new_page, folder / "host.html")
    return Exported(page.frame_locator("iframe")), asked


def test_a_file_steps_scrubs_and_plays_with_the_network_off(new_page, tmp_path, api):
    steps = api.stream(scenario("kmeans", "rings")).steps
    page, asked = open_offline(new_page, exported(tmp_path, "/play/kmeans?scenario=rings&step=2"))
    figure = Exported(page)
    expect(figure.caption).to_have_text(steps[2]["caption"])
    expect(page.locator(".formula math").first).to_be_visible()
    assert (
        page.evaluate("document.fonts.ready.then((all) => [...all].map((font) => font.status))")
        == ["loaded"] * 2
    )
    page.keyboard.press("ArrowRight")
    expect(figure.caption).to_have_text(steps[3]["caption"])
    figure.seek(len(steps) - 2).press("Play")
    expect(figure.caption).to_have_text(steps[-1]["caption"])
    assert asked == []


@pytest.mark.parametrize("algorithm", ids())
def test_every_algorithm_plays_in_a_sandboxed_frame(new_page, tmp_path, algorithm):
    run = mlsteps.run(describe(algorithm)["scenarios"][0]["spec"])
    file = run.export(tmp_path / "figure.html")
    figure, asked = framed(
        new_page, tmp_path, '<iframe sandbox="allow-scripts" src="figure.html" width=700 height=480></iframe>'
    )
    last = run.step("end")
    figure.seek(last["index"])
    expect(figure.caption).to_have_text(last["caption"])
    assert asked == [file.as_uri()]


def test_a_surface_turns_in_three_dimensions(new_page, tmp_path):
    page, _ = open_offline(new_page, exported(tmp_path, "/play/gradient-descent?step=5"))
    figure = Exported(page)
    flat = figure.pictures()
    figure.button("3-D").click()
    page.wait_for_function(
        "(flat) => [...document.querySelectorAll('canvas')].some((c, i) => c.toDataURL() !== flat[i])",
        arg=flat,
    )


def test_a_sweep_moves_between_its_runs_and_stays_at_the_step(new_page, tmp_path, api):
    file = exported(tmp_path, "/play/kmeans?data=moons&k=3&step=1", "--sweep", "k=5,2,3")
    page, asked = open_offline(new_page, file)
    figure, slider = Exported(page), page.locator(".sweep input")
    expect(slider).to_have_attribute("aria-valuetext", "3")
    for place, k in [(2, 5), (0, 2), (1, 3)]:
        slider.fill(str(place))
        stream = api.stream({"algorithm": "kmeans", "data": {"preset": "moons"}, "params": {"k": k}})
        expect(slider).to_have_attribute("aria-valuetext", str(k))
        expect(figure.caption).to_have_text(stream.steps[1]["caption"])
        expect(figure.timeline).to_have_attribute("max", str(len(stream.steps) - 1))
        assert figure.step == 1
    assert asked == []


def test_names_and_labels_stay_text(new_page, tmp_path):
    names = ['</script><b id="out">', '"></iframe><!--&lt;']
    run = mlsteps.run("knn", [[0, 0], [1, 1], [2, 0]], [*names, names[0]], columns=names, k=1)
    figure, _ = framed(new_page, tmp_path, run._repr_html_())
    expect(figure.page.locator("[data-panel=data] canvas")).to_have_attribute(
        "aria-label", re.compile(re.escape(f"{names[1]} against {names[0]}").replace("/", r"\/"))
    )
    expect(figure.page.locator("#out")).to_have_count(0)


def test_the_menu_saves_a_page_with_a_slider(player, new_page, tmp_path):
    player.open("/play/kmeans?data=rings&k=2&step=3")
    player.button("Export").click()
    player.page.get_by_role("button", name="Web page").click()
    player.page.get_by_label("Add a slider for").select_option("k")
    player.page.get_by_label("Its values").fill("2, 0")
    player.button("Save page").click()
    expect(player.page.get_by_role("alert")).to_contain_text("With k = 0")
    player.page.get_by_label("Its values").fill("2, 3, 4")
    with player.page.expect_download() as download:
        player.button("Save page").click()
    download.value.save_as(tmp_path / "saved.html")
    figure = Exported(open_offline(new_page, tmp_path / "saved.html")[0])
    expect(figure.caption).to_have_text(player.caption.inner_text())
    expect(figure.page.locator(".sweep input")).to_have_attribute("max", "2")


@pytest.fixture(scope="module")
def notebook_output():
    """Executed in a thread, since Playwright has this one's event loop."""
    source = """import mlsteps, pandas
frame = pandas.DataFrame({"Age": [20, 21, 60, 61], "Income": [1, 2, 8, 9]})
mlsteps.run("kmeans", frame, centres=[[20, 1], [21, 2]], k=2)"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    with ThreadPoolExecutor() as pool:
        pool.submit(NotebookClient(notebook, timeout=120).execute, env=ENVIRONMENT).result()
    [output] = notebook.cells[0].outputs
    return output.data["text/html"]


def test_a_notebooks_output_plays(notebook_output, new_page, tmp_path):
    figure, asked = framed(new_page, tmp_path, notebook_output)
    expect(figure.page.locator("[data-panel=data] canvas")).to_have_attribute(
        "aria-label", re.compile("Income against Age")
    )
    figure.button("Play").click()
    expect(figure.page.locator(".note")).to_contain_text("Converged")
    assert asked == []
