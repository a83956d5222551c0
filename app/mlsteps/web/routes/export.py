"""A figure as a file to take away."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from mlsteps.export.figure import FigureFile, Sweep
from mlsteps.links import read_spec
from mlsteps.runner import parse_at
from mlsteps.spec import parse_json
from mlsteps.web.refusals import Refused
from mlsteps.web.routes.runs import SPEC_BODY, AtQuery
from mlsteps.web.turns import Sliced, worked

router = APIRouter(responses={422: {"model": Refused}})


@router.post("/api/export", response_class=HTMLResponse, openapi_extra=SPEC_BODY)
async def export(
    request: Request,
    step: AtQuery = None,
    sweep: Annotated[str | None, Query(description="Values to record, as in `k=2,3,4,5`.")] = None,
    theme: Literal["light", "dark", "contrast"] | None = None,
    quiz: Annotated[bool, Query(description="Stop and ask what happens next.")] = False,
    panels: Annotated[str | None, Query(description="Panels to show, as in `data,error`.")] = None,
) -> Response:
    """One HTML file that holds the run and the player, opens at `step`, and needs no server.

    For a comparison, give the spec a field `versus` with the second run's `algorithm`, `params` and `seed`.
    """

    def work(body: bytes) -> Sliced[Response]:
        given = read_spec(parse_json(body))
        options = {"theme": theme, "quiz": quiz and "1", "panels": panels}
        file = FigureFile(
            given.spec,
            step=parse_at(step, "step"),
            options={name: text for name, text in options.items() if text},
            sweep=Sweep.typed(given.spec, sweep) if sweep else None,
            versus=given.versus,
        )
        yield from file.slices()
        return HTMLResponse(
            file.html(),
            headers={"content-disposition": f'attachment; filename="{file.algorithm["id"]}.html"'},
        )

    return await worked(request, work)
