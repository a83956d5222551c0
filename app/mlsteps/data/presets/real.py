"""Published measurements. `real_data/README.md` gives their sources and licences."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from mlsteps.data.catalogue import Preset, Sample


def table(name: str, columns: Sequence[int], groups: Sequence[str] = ()) -> Callable[[], Sample]:
    """These columns of a file. With `groups`, only the rows whose last cell is one; two or more are classes."""

    def make() -> Sample:
        file = Path(__file__).with_name("real_data") / f"{name}.csv"
        cells = np.loadtxt(file, dtype=str, delimiter=",", skiprows=1, encoding="utf-8")
        if groups:
            cells = cells[np.isin(cells[:, -1], groups)]
        places = np.array([groups.index(group) for group in cells[:, -1]]) if len(groups) > 1 else None
        return np.ascontiguousarray(cells[:, columns], dtype=np.float64), places

    return make


def penguins(id: str, title: str, tags: tuple[str, ...], columns: Sequence[int], kinds: int = 3) -> Preset:
    names = ("Bill length (mm)", "Bill depth (mm)", "Flipper length (mm)", "Body mass (g)")
    species = ("Adélie", "Chinstrap", "Gentoo")[:kinds]
    credit = "Palmer penguins: Gorman and Palmer Station LTER, via Horst, Hill and Gorman (2020). CC0."
    make = table("penguins", columns, species)
    return Preset(id, title, tags, make, columns=[names[i] for i in columns], classes=species, credit=credit)


def iris(id: str, title: str, tags: tuple[str, ...], columns: Sequence[int]) -> Preset:
    names = ("Sepal length (cm)", "Sepal width (cm)", "Petal length (cm)", "Petal width (cm)")
    species = ("setosa", "versicolor", "virginica")
    credit = (
        "Irises: measured by Anderson (1935), published by Fisher (1936). From scikit-learn, BSD licence."
    )
    make = table("iris", columns, species)
    return Preset(id, title, tags, make, columns=[names[i] for i in columns], classes=species, credit=credit)


PRESETS = [
    penguins("penguins", "Penguins’ bills", ("clusters", "classes"), (0, 1)),
    penguins("penguins-two", "Two kinds of penguin", ("two-classes",), (0, 1), kinds=2),
    penguins("penguins-mass", "Penguins’ mass and flippers", ("regression",), (2, 3)),
    penguins("penguins-wide", "Penguins, four measurements", ("wide",), range(4)),
    iris("iris", "Iris petals", ("clusters", "classes"), (2, 3)),
    iris("iris-wide", "Irises, four measurements", ("wide",), range(4)),
    Preset(
        "faithful",
        "Old Faithful",
        ("clusters", "regression"),
        table("faithful", (1, 0)),
        columns=("Wait for the next eruption (min)", "Length of eruption (min)"),
        credit="Old Faithful geyser: Azzalini and Bowman (1990), Härdle (1991). From PyMC3, Apache licence.",
    ),
    *(
        Preset(
            f"anscombe-{number}",
            f"Anscombe’s quartet, {numeral}",
            ("regression",),
            table("anscombe", (0, 1), [numeral]),
            frame=(2, 20, 2, 14),
            credit="Anscombe (1973): four made-up sets with the same best line. From stdlib, CC0.",
        )
        for number, numeral in enumerate(("I", "II", "III", "IV"), 1)
    ),
]
