"""Poses the problem, and hands it to `factorization.py` or `neighbours.py`."""

from mlsteps.algorithms.recommender import factorization, neighbours
from mlsteps.algorithms.recommender.params import Params
from mlsteps.algorithms.recommender.problem import Filling, pose
from mlsteps.algorithms.recommender.ratings import Ratings
from mlsteps.core.arrays import Random
from mlsteps.core.steps import Steps


def steps(data: Ratings, params: Params, random: Random) -> Steps[Filling]:
    problem = pose(data, params, random)
    if params.method == "neighbours":
        return neighbours.steps(problem, params)
    return factorization.steps(problem, params, random)
