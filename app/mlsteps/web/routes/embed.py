"""The figure alone, for a frame in another page."""

from fastapi import APIRouter, Request, Response

from mlsteps.assets import extras, modules
from mlsteps.core.errors import Refusal
from mlsteps.registry import describe
from mlsteps.web.page import not_found, page

router = APIRouter(include_in_schema=False)


@router.get("/embed/{id}")
async def embed(request: Request, id: str) -> Response:
    try:
        algorithm = describe(id)
    except Refusal as refusal:
        return not_found(request, refusal.message)
    boot = {"algorithm": algorithm, "player": modules("js/pages/framed.js"), **extras()}
    return page(request, "embed.html", "embed", boot=boot)
