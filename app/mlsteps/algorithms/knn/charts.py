"""The two side panels: the points in order of distance, and the vote."""

from typing import Any

import numpy as np

from mlsteps.algorithms.knn.model import Case, Classifier
from mlsteps.algorithms.knn.telling import vote_digits
from mlsteps.core.arrays import Floats, Ints
from mlsteps.core.neighbours import Vote
from mlsteps.core.words import num
from mlsteps.scene.marks import Cells, Mark, Points, Segments, Text, Title
from mlsteps.scene.names import class_name
from mlsteps.scene.panels import Panel, diagram

_LINES = 9
_BAR_FROM, _BAR_TO = 0.38, 0.82


def side_panels(classes: int) -> list[Panel]:
    return [
        diagram("ranking", "Nearest first", column=1, height=1.5),
        diagram("vote", "The vote", column=1, height=0.65 + 0.11 * classes),
    ]


def ranking(model: Classifier, case: Case, name: str, taken: int) -> list[Mark]:
    """The first point left out is shown too. A long list keeps its head and follows the newest neighbour."""
    k, known = model.params.k, len(case.rows)
    lines = min(known, _LINES)
    last = min(known, max(lines, taken + 1))
    ranks, places = np.arange(last - lines, last), np.arange(lines)
    height = 1 / max(lines, 5)
    marks: list[Mark] = [Title("title", text=f"Nearest to {name}")]
    if last > lines:
        ranks[:2] = 0, 1
        ranks, places = np.delete(ranks, 2), np.delete(places, 2)
        marks.append(Text("gap", "muted", x=0.06, y=1 - 2.5 * height, text="⋮"))
    y, rows, distances = 1 - (places + 0.5) * height, case.rows[ranks], case.distances[ranks]
    groups = model.targets[rows]
    marks += [
        _labels("ranks", 0, 0.12, y, height, [f"{rank + 1:,}" for rank in ranks], ink="muted"),
        Points("shapes", x=np.full(len(y), 0.15), y=y, group=groups, size=4.5, still=True),
        _labels("rows", 0.18, _BAR_FROM - 0.01, y, height, [f"no. {row + 1:,}" for row in rows], ink="muted"),
        *_bars(
            y,
            height,
            distances / (case.distances.max() or 1.0),
            groups,
            np.where(ranks < taken, 0.9, 0.2),
            [num(distance) for distance in distances],
        ),
    ]
    if ranks[-1] >= k:
        cut = float(y[ranks == k][0]) + height / 2
        marks.append(Segments("cut", "accent", x=0, y=cut, x2=1, y2=cut, width=1.5, dashed=True, still=True))
    return marks


def ballot(model: Classifier, case: Case, taken: int, vote: Vote | None, decided: bool) -> list[Mark]:
    """The bars fill as the neighbours come in. `vote` is given once they all have."""
    k, classes = model.params.k, len(model.data.classes)
    weights, labels = case.ranked.first(k).weights(model.params.weights)[0], model.targets[case.rows[:k]]
    totals = np.bincount(labels[:taken], weights[:taken], classes).astype(np.float64)
    title, fill, digits = f"The vote: {taken:,} of {k:,} counted", np.full(classes, 0.9), 3
    if vote is not None:
        winner, digits = int(vote.winners[0]), vote_digits(vote)
        name = class_name(model.data, winner)[0]
        if vote.tied[0]:
            title = f"A tie, broken for {name}" if decided else "The vote: a tie"
        elif decided:
            title = f"The vote: {name} wins"
        if decided:
            fill = np.where(vote.leaders[:, 0], 0.9, 0.35)
    return [Title("title", text=title), *tally(model, totals, weights.sum(), fill, digits)]


def tally(
    model: Classifier, totals: Floats, whole: float, fill: Floats | float = 0.9, digits: int = 3
) -> list[Mark]:
    """A bar a class, on a track that stands for the whole."""
    groups, height = np.arange(len(totals)), 1 / max(len(totals), 2.5)
    y = 0.5 + (groups[::-1] - groups.mean()) * height
    names = [str(label) for label in model.data.classes]
    start = float(np.clip(0.14 + 0.027 * max(map(len, names)), 0.2, 0.44))
    half = 0.34 * height
    return [
        Points("shapes", x=np.full(len(y), 0.04), y=y, group=groups, size=5.5),
        _labels("names", 0.08, start - 0.01, y, height, names, bold=True),
        Cells("tracks", "rule", x=np.full(len(y), start), y=y - half, x2=_BAR_TO, y2=y + half, fill=0.45),
        *_bars(y, height, totals / whole, groups, fill, [num(total, digits) for total in totals], start),
    ]


def blank() -> Mark:
    """Covers a side panel, so that the answer for the pointer can take its place."""
    return Cells("blank", "panel", x=-1, y=-1, x2=2, y2=2)


def _bars(
    y: Floats,
    height: float,
    shares: Floats,
    groups: Ints,
    fill: Floats | float,
    values: list[str],
    start: float = _BAR_FROM,
) -> list[Mark]:
    ends, half = start + shares * (_BAR_TO - start), 0.34 * height
    return [
        Cells("bars", x=np.full(len(y), start), y=y - half, x2=ends, y2=y + half, group=groups, fill=fill),
        _labels("values", _BAR_TO + 0.01, 1.01, y, height, values, bold=True),
    ]


def _labels(
    key: str, left: float, right: float, y: Floats, height: float, text: list[str], **look: Any
) -> Mark:
    """As cells, whose text shrinks to fit a small panel."""
    x, bottom, top = np.full(len(y), float(left)), y - height / 2, y + height / 2
    return Cells(key, x=x, y=bottom, x2=right, y2=top, fill=0, text=text, size=13, still=True, **look)
