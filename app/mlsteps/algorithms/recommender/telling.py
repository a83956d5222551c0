"""The colours and the words that both methods use."""

import numpy as np

from mlsteps.algorithms.recommender.problem import Problem
from mlsteps.core.words import num
from mlsteps.scene.marks import hue
from mlsteps.scene.view import Words

HIGH, LOW = 0, 1
USER, HELD, ITEM = hue(2), hue(3), hue(5)


def short(name: str, most: int = 20) -> str:
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


def called(kind: str, name: str) -> str:
    """A bare number would read as a rating."""
    return short(f"{kind} {name}" if name.isdecimal() else name)


def user_name(problem: Problem, user: int) -> tuple[str, str]:
    return called("User", problem.train.users[user]), USER


def item_name(problem: Problem, item: int) -> tuple[str, str]:
    return called("Item", problem.train.items[item]), ITEM


def rounded(value: float, problem: Problem) -> float:
    """To a hundredth of a star, or the like in other units, as befits the terms of a sum."""
    return round(float(value), _decimals(problem)) + 0.0


def stars(value: float, problem: Problem) -> str:
    return num(rounded(value, problem), 9)


def _decimals(problem: Problem) -> int:
    return 2 - int(np.floor(np.log10(problem.train.spread) + 0.5))


def truth(problem: Problem, user: int, item: int) -> Words:
    """What the table itself says of a cell, after what the method says."""
    held, known = problem.held.row(user)[item], problem.train.row(user)[item]
    if np.isfinite(held):
        return [" The ", ("held-out", HELD), f" rating is {num(held, 6)}."]
    return [f" The rating, which the method saw, is {num(known, 6)}."] if np.isfinite(known) else []
