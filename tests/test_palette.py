"""The themes' colours, against WCAG 2.2 and as colour-blind readers see them."""

import re
from itertools import combinations

import numpy as np
import pytest

from mlsteps.assets import STATIC

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
SHAPES = 8


def linear(colour):
    parts = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)


def contrast(a, b):
    dark, light = sorted(XYZ[1] @ linear(colour) + 0.05 for colour in (a, b))
    return light / dark


def lab(colour, eye):
    shares = XYZ @ np.clip(eye @ linear(colour), 0, 1) / XYZ.sum(axis=1)
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def roles(theme):
    sheet = (STATIC / "css" / "themes.css").read_text()
    values = dict(re.findall(r"--(\w+): (.+);", sheet.split(f'[data-theme="{theme}"] {{')[1].split("}")[0]))
    return {name: values.get(value[6:-1], value) for name, value in values.items()}


@pytest.mark.parametrize(("theme", "least"), [("light", 4.5), ("dark", 4.5), ("contrast", 7)])
def test_text_and_marks_stand_out_from_the_page(theme, least):
    colours = roles(theme)
    for name in ["ink", "muted", "accent", "good", "bad", *(f"t{i}" for i in range(15))]:
        assert min(contrast(colours[name], colours[on]) for on in ("ground", "panel")) >= least, name
    for name in ["faint", *(f"c{i}" for i in range(15))]:
        assert contrast(colours[name], colours["panel"]) >= 3, name


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("theme", ["light", "dark", "contrast"])
def test_colour_blind_readers_can_tell_the_data_colours_apart(theme, eye):
    seen = [lab(roles(theme)[f"c{i}"], EYES[eye]) for i in range(15)]
    for i, j in combinations(range(15), 2):
        least = 15 if j < 5 or j - i == SHAPES else 9 if j < SHAPES else 5
        assert np.linalg.norm(seen[i] - seen[j]) >= least, (i, j)
