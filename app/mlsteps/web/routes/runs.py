"""Runs, and the questions that can be asked of one."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from mlsteps.core import limits
from mlsteps.runner import Runner, line, parse_at
from mlsteps.scene.view import Probe
from mlsteps.spec import Spec, parse_json
from mlsteps.web.refusals import Refused, body_of, json_reply
from mlsteps.web.streams import JsonLines
from mlsteps.web.turns import Sliced, worked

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


@router.post("/run", response_class=JsonLines, openapi_extra=SPEC_BODY)
async def run(request: Request, scene: bool = True, at: AtQuery = None) -> Response:
    """Stream a run: a `start` record, a `step` record for each step, and an `end` record."""
    body = await body_of(request)
    return JsonLines(body, lambda: Runner(parse_json(body), scene=scene, at=parse_at(at)))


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

    def work(body: bytes) -> Sliced[bytes]:
        runner = Runner(parse_json(body), at=parse_at(at))
        yield from runner.seek()
        return line(runner.explain(Probe(panel, x, y, row)))

    return json_reply(await worked(request, work))
