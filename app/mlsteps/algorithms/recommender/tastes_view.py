"""What factorization looks like and says: the table filling in, the plane of tastes, and the two errors."""

from functools import cached_property
from typing import Literal

import numpy as np

from mlsteps.algorithms.recommender.factorization import State
from mlsteps.algorithms.recommender.params import Params
from mlsteps.algorithms.recommender.problem import Problem
from mlsteps.algorithms.recommender.ratings import Ratings
from mlsteps.algorithms.recommender.sheet import Sheet
from mlsteps.algorithms.recommender.telling import (
    HELD,
    ITEM,
    USER,
    item_name,
    rounded,
    short,
    stars,
    truth,
    user_name,
)
from mlsteps.core.arrays import Floats
from mlsteps.core.steps import Ending
from mlsteps.core.words import count, num, plus
from mlsteps.scene import tex
from mlsteps.scene.curve import Curve, curve_panel
from mlsteps.scene.marks import Line, Mark, Points, Segments, Style, Text
from mlsteps.scene.panels import Axis, Key, Panel
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

Side = Literal["above", "below", "left", "right"]

_MOST_LETTERED = 30
_LABEL_MIDDLES: dict[Side, tuple[float, float]] = {
    "right": (0.28, 0),
    "left": (-0.28, 0),
    "above": (0, 0.18),
    "below": (0, -0.18),
}


def plane(state: State) -> tuple[Floats, Floats]:
    """The users' and the items' first two factors, a row each."""
    users, items = (state.in_units(side)[1][:2] for side in (state.users, state.items))
    missing = ((0, 2 - len(users)), (0, 0))
    return np.pad(users, missing), np.pad(items, missing)


def _roomiest(place: Floats, crowd: Floats) -> Side:
    """The side of an item on which its name is farthest from every mark."""
    crowd = (crowd - place[:, None]) / (np.abs(crowd).max(axis=1, keepdims=True) + 1e-300)

    def room(side: Side) -> float:
        dx, dy = _LABEL_MIDDLES[side]
        return float(np.maximum(np.abs(crowd[0] - dx) / 2, np.abs(crowd[1] - dy)).min())

    return max(_LABEL_MIDDLES, key=room)


def terms(state: State, user: int, item: int) -> tuple[list[float], float]:
    """The mean, the two offsets and the match, as they are shown; and the prediction."""
    (own, taste), (its, traits) = state.in_units(state.users[:, user]), state.in_units(state.items[:, item])
    parts = [state.problem.train.mean, float(own), float(its), float(taste @ traits)]
    return [rounded(part, state.problem) for part in parts], rounded(sum(parts), state.problem)


class TastesView(View[Ratings, Params, State]):
    problem: Problem

    def __init__(self, data: Ratings, params: Params) -> None:
        super().__init__(data, params)
        self.train, self.test = Curve("train", "ink"), Curve("test", HELD)
        self.reach = np.zeros(2)

    def observe(self, state: State) -> None:
        self.problem = state.problem
        at = state.iteration - 0.5 * (state.phase == "users")
        self.train.add(at, state.train_error)
        if state.test_error is not None:
            self.test.add(at, state.test_error)
        for side in (state.users, state.items):
            self.reach = np.maximum(self.reach, np.abs(side[1:3]).max(axis=1))

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.problem)

    def panels(self) -> list[Panel]:
        reach = (1.15 * self.reach * np.sqrt(self.problem.train.spread)).tolist()
        x, y = (Axis(f"Factor {n}", -far, far) for n, far in enumerate(reach, 1))
        title = "Tastes" if self.params.factors <= 2 else f"Tastes: 2 of {self.params.factors} factors"
        sides = [Key("Users", USER, shape="circle"), Key("Items", ITEM, shape="square")]
        errors, means, score = [Key("Training", "ink", shape="line")], Curve("means"), "Error"
        if self.problem.baseline is not None:
            errors.append(Key("Held out", HELD, shape="line"))
            score += " (dashed: item means)"
            means.add(0, self.problem.baseline)
        return [
            self.sheet.panel(),
            Panel("tastes", title, x, y, aspect=1.0, legend=sides, column=1, height=2.1, probe=True),
            curve_panel("errors", score, "Round", self.train, self.test, means, legend=errors, column=1),
        ]

    def marks(self, state: State) -> Scene:
        problem, sheet = self.problem, self.sheet
        guesses = np.array([state.predict(user, sheet.items) for user in sheet.users])
        errors = [*self.train.so_far(), *self.test.so_far()]
        if problem.baseline is not None:
            errors.append(Line("means", "muted", x=0, y=problem.baseline, dx=1, dy=0, width=1, dashed=True))
        return {
            "data": [*sheet.marks(guesses), *sheet.outline("followed", problem.user, problem.item)],
            "tastes": [*self._arrows(state, problem.user, problem.item, "accent"), *self._plane(state)],
            "errors": errors,
        }

    def _plane(self, state: State) -> list[Mark]:
        users, items = plane(state)
        (x, y), (across, up) = users.astype(np.float32), items.astype(np.float32)
        train, crowd = self.problem.train, np.hstack([users, items])
        letters, named = None, [self.problem.item]
        if len(x) <= _MOST_LETTERED:
            letters = [last if len(last := name.split()[-1]) <= 2 else name[:2] for name in train.users]
        if letters and state.phase != "start":  # at the start all are in one heap
            named = self.sheet.items.tolist()
        names = []
        for item in named:
            (a, b), side = items[:, item].tolist(), _roomiest(items[:, item], crowd)
            names.append(
                Text(
                    f"name{item}",
                    ITEM,
                    x=a,
                    y=b,
                    text=short(train.items[item], 14),
                    side=side,
                    gap=8,
                    size=12,
                )
            )
        return [
            Points("users", USER, x=x, y=y, shape="circle", text=letters, size=9 if letters else None),
            Points("items", ITEM, x=across, y=up, shape="square", size=5 if len(across) <= 100 else None),
            *names,
        ]

    def _arrows(self, state: State, user: int, item: int, colour: str) -> list[Mark]:
        users, items = plane(state)
        x, y = np.column_stack([users[:, user], items[:, item]])
        return [Segments(f"pair-{colour}", colour, x=0, y=0, x2=x, y2=y, width=1.5)]

    def backdrop(self, last: State) -> Scene:
        whole = [*self.train.whole(), *(self.test.whole() if len(self.test.trace) else [])]
        axes = [Line(f"axis{n}", "rule", x=0, y=0, dx=n, dy=1 - n, width=1) for n in (0, 1)]
        return {"errors": whole, "tastes": axes}

    def caption(self, state: State) -> Words:
        problem = self.problem
        users, items = ("users", USER), ("items", ITEM)
        if not problem.train.per_user[problem.user] and state.phase == "users":
            name = user_name(problem, problem.user)
            return [
                "The ",
                users,
                " move to fit their ratings. ",
                name,
                " has none, so stays at the centre and is told only what is liked in general.",
            ]
        if state.phase == "start":
            mean = stars(problem.train.mean, problem)
            guess = f" start at random near the centre, so every guess is near the mean rating, {mean}."
            return ["The ", users, " and ", items, guess]
        still, moving = (items, users) if state.phase == "users" else (users, items)
        words: Words = [
            "With the ",
            still,
            " held still, the ",
            moving,
            " move to where they best fit their ratings. ",
        ]
        errors = f"Training error is {stars(state.train_error, problem)}"
        if state.test_error is None:
            return [*words, f"{errors}."]
        return [*words, f"{errors}, and ", ("held-out", HELD), f" error {stars(state.test_error, problem)}."]

    def formula(self, state: State) -> list[str]:
        problem = self.problem
        (mean, *rest), total = terms(state, problem.user, problem.item)
        cost = tex.bold(round(state.cost, 9), 4)
        return [
            rf"\hat r = \mu + b_u + b_i + p_u \cdot q_i = {tex.num(mean, 9)} "
            rf"{' '.join(tex.plus(term, 9) for term in rest)} = {tex.bold(total, 9)}",
            rf"\text{{cost}} = \sum e^2 + \lambda \sum w^2 = {cost}",
        ]

    def event(self, state: State) -> str | None:
        errors, baseline = self.test.trace[1], self.problem.baseline
        if baseline is None or len(errors) < 2:
            return None
        if errors[-1] < baseline <= errors[1:-1].min(initial=np.inf):
            return "Better than the item means"
        risen = errors > 1.1 * np.minimum.accumulate(errors)
        return "Held-out error rises" if risen[-1] and not risen[:-1].any() else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if probe.panel == "tastes":
            return self._who(state, probe)
        if probe.panel != "data" or not (cell := self.sheet.cell_at(probe.x, probe.y)):
            return None
        (user, item), problem = cell, self.problem
        (mean, own, its, match), total = terms(state, user, item)
        who, what = user_name(problem, user), item_name(problem, item)
        words: list[str | tuple[str, str]] = [
            *(
                who,
                " and ",
                what,
                f": the mean rating {num(mean, 9)}, {plus(own, 9)} for how this user rates, ",
            ),
            f"{plus(its, 9)} for how the item is rated, and {plus(match, 9)} for how their tastes match, make ",
            *((num(total, 9), "accent"), ".", *truth(problem, user, item)),
        ]
        for name, ratings in ((who, problem.train.per_user[user]), (what, problem.train.per_item[item])):
            if not ratings:
                words += [" ", name, " has no ratings to learn from."]
        marks = {
            "data": self.sheet.outline("why", user, item, "ink"),
            "tastes": self._arrows(state, user, item, "ink"),
        }
        return Explanation(words, marks)

    def _who(self, state: State, probe: Probe) -> Explanation | None:
        problem, train = self.problem, self.problem.train
        places = np.hstack(plane(state))
        distances = np.hypot(places[0] - probe.x, places[1] - probe.y)
        found = int(np.argmin(distances))
        if distances[found] > 0.12 * self.reach.max() * np.sqrt(train.spread):
            return None
        x, y = places[:, found].tolist()
        marks = {"tastes": [Points("ring", x=x, y=y, style=Style.RING, size=13)]}
        at = f" is at ({num(x, 2)}, {num(y, 2)}), with "
        if (item := found - len(train.users)) >= 0:
            tail = f"{count(train.per_item[item], 'rating')} to learn from. Users on its side of the centre like it more."
            return Explanation([item_name(problem, item), at, tail], marks)
        words: list[str | tuple[str, str]] = [
            user_name(problem, found),
            f"{at}{count(train.per_user[found], 'rating')} to learn from.",
        ]
        if len(unrated := problem.unrated(found)):
            guesses = state.predict(found, unrated)
            best = item_name(problem, unrated[np.argmax(guesses)])
            words += [" The best item not yet rated is ", best, f", at {stars(guesses.max(), problem)}."]
        return Explanation(words, marks)

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        remedies, params = [], self.params
        if (last.test_error or 0) > max(
            self.problem.baseline or 0, 1.5 * last.train_error
        ) and params.l2 < 100:
            l2 = max(1, 3 * params.l2)
            remedies.append(Remedy(f"Regularize with λ = {num(l2)}", {"l2": l2}))
        elif ending.status == "limit" and last.iteration == params.max_iterations < 200:
            remedies.append(Remedy("Allow 200 rounds", {"max_iterations": 200}))
        return [*remedies, Remedy("Try neighbours", {"method": "neighbours"})]
