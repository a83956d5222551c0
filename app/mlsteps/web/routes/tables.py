"""Reads a table. Nothing of it is stored or logged."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from mlsteps.data.tables import Options, read_table
from mlsteps.data.tables.preview import described, selected
from mlsteps.registry import algorithm_named
from mlsteps.runner import line
from mlsteps.web.refusals import Refused, body_of, json_reply

router = APIRouter(prefix="/api", responses={422: {"model": Refused}})

_FILE_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class Asked(Options):
    name: str | None = Field(None, description="The file's name. Its content decides how it is read.")
    rows: int | None = Field(None, ge=0, description="Send only this many of each column's values.")
    algorithm: str | None = Field(None, description="Adds a `selection`: columns for it, and their points.")
    column: list[str] = Field([], max_length=200, description="The selection's columns, in order.")
    label: str | None = Field(None, description="The selection's label column; empty for none.")


@router.post("/tables", openapi_extra=_FILE_BODY)
async def tables(request: Request, asked: Annotated[Asked, Query()]) -> Response:
    """Read CSV, TSV, aligned text or a workbook. A column that can be read in two ways stays text, with a question."""
    return json_reply(await run_in_threadpool(_reply, await body_of(request), asked))


def _reply(content: bytes, asked: Asked) -> bytes:
    table = read_table(content, asked)
    reply = described(table, asked.rows)
    if asked.algorithm is not None:
        needs = algorithm_named(asked.algorithm)
        reply["selection"] = selected(table, needs, asked.column, asked.label, asked.time)
    return line(reply)
