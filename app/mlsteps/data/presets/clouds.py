"""Point clouds of telling shapes. All are about ten units across, so one ε suits them all."""

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.data.catalogue import Preset, Sample, sampled


def _groups(random: Random, n: int, shares: list[float]) -> Ints:
    """Each row's group, in these shares and in shuffled order."""
    edges = np.cumsum(shares) / sum(shares)
    return random.permutation(np.searchsorted(edges, (np.arange(n) + 0.5) / n))


def _scatter(random: Random, points: ArrayLike, spread: ArrayLike) -> Floats:
    middle = np.asarray(points, dtype=np.float64)
    return np.asarray(middle + random.standard_normal(middle.shape) * np.reshape(spread, (-1, 1)))


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _along(random: Random, group: Ints) -> Floats:
    """Positions from 0 to 1, evenly spread within each group, so that a curve has no chance gaps."""
    along = np.empty(len(group))
    for value in np.unique(group):
        size = int(np.sum(group == value))
        along[group == value] = (random.permutation(size) + random.random_sample(size)) / size
    return along


def blobs(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [1, 1, 1])
    return _scatter(random, np.array([[2.2, 3.0], [7.8, 2.6], [5.2, 7.2]])[group], 4 * noise), group


def two_blobs(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [1, 1])
    return _scatter(random, np.array([[3.0, 3.4], [7.0, 6.6]])[group], 4.5 * noise), group


def five_blobs(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [1] * 5)
    centres = np.array([[1.2, 2.0], [4.4, 1.4], [9.2, 2.6], [2.2, 7.8], [7.8, 7.6]])
    return _scatter(random, centres[group], 2.6 * noise), group


def unequal(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [7, 1.5, 1.5])
    centres = np.array([[3.6, 5.0], [8.6, 6.8], [8.6, 3.2]])
    return _scatter(random, centres[group], np.array([7, 1.8, 1.8])[group] * noise), group


def stretched(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [1, 1, 1])
    centres = np.array([[3.4, 6.6], [5.0, 5.0], [6.6, 3.4]])
    along = random.standard_normal(n)[:, None] * [1.4, 1.1]
    return _scatter(random, centres[group] + along, 1.3 * noise), group


def moons(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [1, 1])
    arcs = _polar(3.2, np.pi * (_along(random, group) + group))
    return _scatter(random, arcs + np.array([[3.4, 4.2], [6.6, 5.8]])[group], 1.3 * noise), group


def rings(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [1, 2])
    circles = _polar(np.array([1.6, 4.2])[group], 2 * np.pi * _along(random, group))
    return _scatter(random, 5 + circles, noise), group


def spirals(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [1, 1])
    turn = np.sqrt(0.01 + 0.99 * _along(random, group))
    return _scatter(random, 5 + _polar(4.8 * turn, np.pi * (3 * turn + group)), 0.5 * noise), group


def smiley(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [58, 9, 9, 21, 3])
    along = _along(random, group)
    points = 5 + _polar(4.6, 2 * np.pi * along)
    eyes, mouth, stray = (group == 1) | (group == 2), group == 3, group == 4
    points[eyes] = np.array([[3.4, 6.5], [6.6, 6.5]])[group[eyes] - 1]
    points[mouth] = 5 + _polar(2.7, np.pi * (1.12 + 0.76 * along[mouth]))
    corner = np.pi / 2 * (np.floor(4 * along[stray]) + random.uniform(0.3, 0.7, stray.sum()))
    points[stray] = 5 + _polar(random.uniform(5.6, 6.2, stray.sum()), corner)
    return _scatter(random, points, np.where(eyes, 1.3, 0.55) * noise), None


def uniform(random: Random, n: int, noise: float) -> Sample:
    return _scatter(random, random.uniform(0, 10, (n, 2)), noise), None


def two_densities(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [1, 1, 0.8])
    centres = np.array([[1.4, 5.75], [1.7, 4.25], [7.2, 5.0]])
    return _scatter(random, centres[group], np.array([1.1, 1.1, 7.5])[group] * noise), group


def bridge(random: Random, n: int, noise: float) -> Sample:
    """Two discs, and as the last row one point midway between them."""
    group = _groups(random, n - 1, [1, 1])
    discs = _polar(2 * np.sqrt(_along(random, group)), random.uniform(0, 2 * np.pi, n - 1))
    points = _scatter(random, discs + np.array([[2.5, 5.0], [7.5, 5.0]])[group], 0.2 * noise)
    return np.vstack([points, [5.0, 5.0]]), None


def xor_clouds(random: Random, n: int, noise: float) -> Sample:
    corner = _groups(random, n, [1] * 4)
    signs = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])[corner]
    return _scatter(random, 5 + signs * random.uniform(0.4, 4.6, (n, 2)), noise), corner % 2


def loans(random: Random, n: int, noise: float) -> Sample:
    """Made-up borrowers: the older and the better paid repay more often."""
    age = random.uniform(21, 68, n).round()
    income = (random.uniform(18_000, 110_000, n) + 250 * (age - 21)).round(-2)
    score = (age - 44) / 13 + (income - 70_000) / 36_000 + 2 * noise * random.standard_normal(n)
    return np.column_stack([age, income]), (score > 0).astype(int)


_ANY = ("clusters", "classes")
_TWO = (*_ANY, "two-classes")

PRESETS = [
    Preset("blobs", "Blobs", _ANY, blobs, sampled(300)),
    Preset("two-blobs", "Two blobs", ("classes", "two-classes"), two_blobs, sampled(100)),
    Preset("five-blobs", "Five blobs", _ANY, five_blobs, sampled(300)),
    Preset("unequal", "Unequal blobs", _ANY, unequal, sampled(300)),
    Preset("stretched", "Stretched blobs", _ANY, stretched, sampled(300)),
    Preset("moons", "Moons", _TWO, moons, sampled(300)),
    Preset("rings", "Rings", _TWO, rings, sampled(300)),
    Preset("spirals", "Spirals", _TWO, spirals, sampled(300)),
    Preset("smiley", "Smiley", ("clusters",), smiley, sampled(300)),
    Preset("uniform", "Uniform", ("clusters",), uniform, sampled(300)),
    Preset("two-densities", "Two densities", ("clusters",), two_densities, sampled(280)),
    Preset("bridge", "A bridge", ("clusters",), bridge, sampled(241)),
    Preset("xor-clouds", "XOR clouds", ("classes", "two-classes"), xor_clouds, sampled(200)),
    Preset(
        "loans",
        "Good and bad loans",
        ("classes", "two-classes"),
        loans,
        sampled(120),
        columns=("Age (years)", "Income ($)"),
        classes=("Bad loan", "Good loan"),
    ),
]
