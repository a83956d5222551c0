"""A link sits in a course page for years. If one of these fails, mend the code, not the golden file."""

import pytest

from mlsteps.data.catalogue import presets
from mlsteps.registry import ids
from tests.golden import ADD, LINKS, PRESETS, link_numbers, preset_numbers, read


def about(value):
    """The last digits depend on the processor and its maths library."""
    if isinstance(value, list):
        return [about(item) for item in value]
    return pytest.approx(value, rel=1e-6, abs=1e-9) if isinstance(value, float) else value


def known_or_pinned(names, folder):
    """So that adding one without a file fails, and so does removing one that has a file."""
    return sorted({*names, *(path.stem for path in folder.glob("*.jsonl"))})


@pytest.mark.parametrize("name", known_or_pinned(ids(), LINKS))
def test_golden_links_open_with_the_same_numbers(name):
    entries = read(LINKS / f"{name}.jsonl")
    assert entries, f"{name} has no golden links. {ADD}"
    for entry in entries:
        numbers = link_numbers(entry["link"])
        for key, expected in entry["numbers"].items():
            assert numbers[key] == about(expected), f"{key} of {entry['link'][:200]}"


@pytest.mark.parametrize("name", known_or_pinned(presets(), PRESETS))
def test_a_preset_keeps_its_exact_numbers(name):
    entries = read(PRESETS / f"{name}.jsonl")
    assert entries, f"The preset {name} is not pinned. {ADD}"
    for entry in entries:
        assert preset_numbers(entry["data"]) == entry["numbers"]
