"""The core algorithms in a second browser. Needs Firefox and geckodriver on PATH."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from mlsteps.registry import describe, ids

CORE = ["gradient-descent", "kmeans", "dbscan", "knn", "perceptron"]
WATCH = """window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""
PICTURES = "return [...document.querySelectorAll('.plot canvas')].map((canvas) => canvas.toDataURL())"


@pytest.fixture(scope="module")
def firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("Firefox or geckodriver is not on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1440, 900)
        yield browser


def find(firefox, selector):
    return WebDriverWait(firefox, 30, 0.05).until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))


def visit(firefox, address):
    firefox.get(address)
    firefox.execute_script(WATCH)
    find(firefox, "body[data-ready] .stage[data-drawn='0']")


@pytest.mark.parametrize("name", [name for name in CORE if name in ids()])
def test_it_steps_to_the_end_with_the_servers_captions(firefox, server, api, name):
    steps = api.stream(describe(name)["scenarios"][0]["spec"]).steps
    visit(firefox, f"{server}/play/{name}")
    first = firefox.execute_script(PICTURES)
    for key, step in [(Keys.ARROW_RIGHT, steps[1]), (Keys.PAGE_DOWN, steps[2]), (Keys.END, steps[-1])]:
        find(firefox, "body").send_keys(key)
        find(firefox, f".stage[data-drawn='{step['index']}']")
        assert find(firefox, "[role=status]").text == step["caption"]
    assert firefox.execute_script(PICTURES) != first
    assert find(firefox, ".note.ending").is_displayed()
    assert firefox.execute_script("return faults") == []


def test_the_surface_is_drawn_in_3d(firefox, server):
    visit(firefox, f"{server}/play/gradient-descent")
    flat = firefox.execute_script(PICTURES)
    firefox.find_element(By.XPATH, "//button[.='3-D']").click()
    find(firefox, ".stage[data-drawn] .solid")
    assert firefox.execute_script(PICTURES)[1] != flat[1]
    assert firefox.execute_script("return faults") == []
