"""What there is to run."""

from fastapi import APIRouter, Response

from mlsteps.registry import algorithm_named, describe_all
from mlsteps.runner import line
from mlsteps.scene.thumbnails import thumbnails_for
from mlsteps.web.refusals import Refused, json_reply

router = APIRouter(responses={422: {"model": Refused}})


@router.get("/api/algorithms")
async def algorithms() -> Response:
    """Every algorithm, with its parameters as JSON Schema, its presets and its scenarios."""
    return json_reply(line(describe_all()))


@router.get("/api/algorithms/{id}/thumbnails", include_in_schema=False)
async def thumbnails(id: str) -> Response:
    algorithm = algorithm_named(id)
    return json_reply(line(thumbnails_for(algorithm.datasets, algorithm.classes > 0)))


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}
