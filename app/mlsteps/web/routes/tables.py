"""Tables in, and results out. Nothing of either is stored or logged."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import ConfigDict, Field

from mlsteps.data.tables import Options, read_table
from mlsteps.data.tables.preview import described, selected
from mlsteps.registry import algorithm_named
from mlsteps.runner import Runner, line
from mlsteps.spec import parse_json
from mlsteps.web.refusals import Refused, json_reply
from mlsteps.web.routes.runs import SPEC_BODY
from mlsteps.web.turns import Sliced, worked, worked_at_once

router = APIRouter(prefix="/api", responses={422: {"model": Refused}})

_FILE_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class Asked(Options):
    model_config = ConfigDict(defer_build=False)

    name: str | None = Field(None, description="The file's name. Its content decides how it is read.")
    rows: int | None = Field(None, ge=0, description="Send only this many of each column's values.")
    algorithm: str | None = Field(None, description="Adds a `selection`: columns for it, and their points.")
    column: list[str] = Field([], max_length=200, description="The selection's columns, in order.")
    label: str | None = Field(None, description="The selection's label column; empty for none.")


@router.post("/tables", openapi_extra=_FILE_BODY)
async def tables(request: Request, asked: Annotated[Asked, Query()]) -> Response:
    """Read CSV, TSV, aligned text or a workbook. A column that can be read in two ways stays text, with a question."""
    return json_reply(await worked_at_once(request, lambda content: _reply(content, asked)))


def _reply(content: bytes, asked: Asked) -> bytes:
    table = read_table(content, asked)
    reply = described(table, asked.rows)
    if asked.algorithm is not None:
        needs = algorithm_named(asked.algorithm)
        reply["selection"] = selected(table, needs, asked.column, asked.label, asked.time)
    return line(reply)


@router.post("/results", openapi_extra=SPEC_BODY)
async def results(request: Request) -> Response:
    """Each point's results at the end of a run: a list for each name, in the order of the points."""

    def work(body: bytes) -> Sliced[bytes]:
        runner = Runner(parse_json(body), scene=False, at="end")
        yield from runner.seek()
        return line(runner.state.per_point())

    return json_reply(await worked(request, work))
