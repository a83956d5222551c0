"""Each method has a view of its own."""

from typing import Any

from mlsteps.algorithms.recommender.neighbours_view import NeighboursView
from mlsteps.algorithms.recommender.params import Params
from mlsteps.algorithms.recommender.ratings import Ratings
from mlsteps.algorithms.recommender.tastes_view import TastesView
from mlsteps.scene.view import View


def view(data: Ratings, params: Params) -> View[Ratings, Params, Any]:
    return (NeighboursView if params.method == "neighbours" else TastesView)(data, params)
