"""Runs, and the questions that can be asked of one."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import iterate_in_threadpool, run_in_threadpool
from fastapi.responses import StreamingResponse

from mlsteps.core import limits
from mlsteps.runner import Runner, line, parse_at
from mlsteps.scene.view import Probe
from mlsteps.spec import Spec, parse_json
from mlsteps.web.refusals import Refused, body_of, json_reply

router = APIRouter(prefix="/api", responses={422: {"model": Refused}})

# The body is read as JSON whatever its declared type: plain text spares a sandboxed frame the preflight.
SPEC_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {
            "application/json": {
                "schema": Spec.model_json_schema(),
                "example": {"algorithm": "kmeans", "params": {"k": 3}, "data": {"preset": "blobs", "n": 30}},
            }
        },
    }
}
AtQuery = Annotated[str | None, Query(description="A step's index, or `end`. Past the last step, the last.")]
Coordinate = Annotated[float, Query(ge=-limits.NUMBER, le=limits.NUMBER)]


class JsonLines(StreamingResponse):
    media_type = "application/jsonl"


@router.post("/run", response_class=JsonLines, openapi_extra=SPEC_BODY, status_code=200)
async def run(request: Request, scene: bool = True, at: AtQuery = None) -> Response:
    """Stream a run: a `start` record, a `step` record for each step, and an `end` record."""
    body = await body_of(request)
    runner = await run_in_threadpool(lambda: Runner(parse_json(body), scene=scene, at=parse_at(at)))
    return JsonLines(runner.chunks(), headers={"x-accel-buffering": "no"})


@router.post("/explain", openapi_extra=SPEC_BODY)
async def explain(
    request: Request,
    at: AtQuery = "end",
    panel: str = "data",
    row: int | None = None,
    x: Coordinate = 0,
    y: Coordinate = 0,
) -> Response:
    """Why this row, or this position, at this step? The answer is in `text`; null if there is none."""
    body = await body_of(request)
    runner = await run_in_threadpool(lambda: Runner(parse_json(body), at=parse_at(at)))
    async for _ in iterate_in_threadpool(runner.seek()):
        if await request.is_disconnected():
            return Response(status_code=204)
    return json_reply(line(await run_in_threadpool(runner.explain, Probe(panel, x, y, row))))
