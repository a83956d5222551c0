"""Pins each algorithm and preset that has no golden file. With links as arguments, appends those.

It never rewrites a line. The links come from the page's own writer, in a browser.
"""

import json
import sys
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from mlsteps.data.catalogue import presets
from mlsteps.data.dataset import Dataset
from mlsteps.links import read_link
from mlsteps.registry import describe, ids
from mlsteps.spec import prepare
from tests.chromium import launch
from tests.golden import LINKS, PRESETS, link_numbers, preset_numbers
from tests.support import ROOT, serving

WRITE = "async ([spec, moment]) => (await import('../static/js/link.js')).linkTo(spec, moment)"


def append(path, entry):
    path.parent.mkdir(exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        print(json.dumps(entry, ensure_ascii=False), file=file)


def pin_link(address):
    link = urlsplit(address)._replace(scheme="", netloc="").geturl()
    if "?v=" not in link:
        sys.exit(f"{link} depends on defaults. Give a full link, as Share writes it.")
    append(
        LINKS / f"{read_link(link).spec['algorithm']}.jsonl", {"link": link, "numbers": link_numbers(link)}
    )


def moments(name):
    """Each scenario; and the first again with its points listed, so that a link has a fragment."""
    scenarios = describe(name)["scenarios"]
    for scenario in scenarios:
        yield prepare(scenario["spec"]).spec, {"step": 3, "scenario": scenario["id"]}
    job = prepare(scenarios[0]["spec"])
    if isinstance(data := job.data, Dataset):
        listed = {"points": data.points.tolist(), "columns": list(data.columns)}
        if data.targets is not None:
            listed["labels"] = [data.classes[place] for place in data.targets]
        yield job.spec | {"seed": 11, "data": listed}, {"step": 2}


def pin_algorithms(names):
    with serving() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.goto(f"{server}/play/{names[0]}")
        for name in names:
            for link in [page.evaluate(WRITE, list(moment)) for moment in moments(name)]:
                pin_link(link)
            print("Added", (LINKS / f"{name}.jsonl").relative_to(ROOT))


def pin_presets():
    for name, preset in presets().items():
        if (path := PRESETS / f"{name}.jsonl").exists():
            continue
        changed = [{"n": 37, "noise": 0.5, "seed": 3}] if preset.settings else []
        for settings in [preset.settings, *changed]:
            data = {"preset": name, **settings}
            append(path, {"data": data, "numbers": preset_numbers(data)})
        print("Added", path.relative_to(ROOT))


for given in sys.argv[1:]:
    pin_link(given)
if unpinned := [name for name in ids() if not (LINKS / f"{name}.jsonl").exists()]:
    pin_algorithms(unpinned)
pin_presets()
