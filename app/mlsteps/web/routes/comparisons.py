"""What the Compare menu offers."""

from dataclasses import asdict

from fastapi import APIRouter, Response

from mlsteps.comparisons import READY, share_points
from mlsteps.registry import describe_all
from mlsteps.runner import line
from mlsteps.web.refusals import json_reply

router = APIRouter(include_in_schema=False)


@router.get("/api/algorithms/{id}/comparisons")
async def comparisons(id: str) -> Response:
    ready = [asdict(comparison) | {"link": comparison.link} for comparison in READY]
    rivals = [other for other in describe_all() if share_points(id, other["id"])]
    return json_reply(line({"ready": ready, "rivals": rivals}))
