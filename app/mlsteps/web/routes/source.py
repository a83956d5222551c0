"""The Python that an algorithm runs."""

from fastapi import APIRouter, Response

from mlsteps.runner import line
from mlsteps.web.listing import listing
from mlsteps.web.refusals import Refused, json_reply

router = APIRouter(prefix="/api", responses={422: {"model": Refused}})


@router.get("/source/{module}")
def source(module: str) -> Response:
    """A module of an algorithm, such as `mlsteps.algorithms.kmeans.algorithm`, line by line."""
    return json_reply(line(listing(module)))
