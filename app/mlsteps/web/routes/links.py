"""Opening a link. A browser keeps the fragment to itself, so the page posts its whole address."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from mlsteps.links import read_link
from mlsteps.runner import line
from mlsteps.web.refusals import Refused, body_of, json_reply

router = APIRouter(responses={422: {"model": Refused}})

_TEXT_BODY = {
    "requestBody": {"content": {"text/plain": {"schema": {"type": "string"}, "example": "/play/kmeans?k=2"}}}
}


@router.post("/api/links", openapi_extra=_TEXT_BODY)
async def open_link(request: Request) -> Response:
    """The `spec`, `step`, `scenario` and display `options` that an address holds."""
    address = (await body_of(request)).decode(errors="replace")
    return json_reply(line(await run_in_threadpool(read_link, address)))
