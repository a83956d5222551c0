"""The gallery, the full page and the API's own page."""

from fastapi import APIRouter, Request, Response

from mlsteps.assets import extras
from mlsteps.core.errors import Refusal
from mlsteps.registry import describe, describe_all
from mlsteps.web.page import not_found, page
from mlsteps.web.routes.lessons import lessons

router = APIRouter(include_in_schema=False)


@router.get("/")
def gallery(request: Request) -> Response:
    algorithms = describe_all()
    covers = {a["id"]: {"spec": a["scenarios"][0]["spec"], "cover": a["cover"]} for a in algorithms}
    topics: dict[str, list[object]] = {}
    for algorithm in algorithms:
        topics.setdefault(algorithm["topic"], []).append(algorithm)
    return page(request, "gallery.html", "gallery", topics=topics, lessons=lessons(), boot=covers)


@router.get("/play/{id}")
async def play(request: Request, id: str) -> Response:
    try:
        algorithm = describe(id)
    except Refusal as refusal:
        return not_found(request, refusal.message)
    return page(request, "play.html", "play", boot={"algorithm": algorithm, **extras()})


@router.get("/docs")
async def docs(request: Request) -> Response:
    return page(request, "docs.html", "docs")
