"""Tables of ratings, for the page's editor. Nothing of one is stored or logged."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import ConfigDict, Field

from mlsteps.algorithms.recommender.reading import columns_of, ratings_in
from mlsteps.algorithms.recommender.source import RatingSource, listed
from mlsteps.core.errors import Refusal, validated
from mlsteps.data.tables import Options, read_table
from mlsteps.runner import line
from mlsteps.spec import parse_json
from mlsteps.web.refusals import json_reply
from mlsteps.web.turns import worked_at_once

router = APIRouter(prefix="/api/ratings", include_in_schema=False)


class Asked(Options):
    model_config = ConfigDict(defer_build=False)

    column: list[str] = Field([], max_length=3, description="The user, item and rating columns.")


@router.post("/read")
async def read(request: Request, asked: Annotated[Asked, Query()]) -> Response:
    """A file's ratings. Where its columns give none, the cause: other columns or another sheet may."""
    return json_reply(await worked_at_once(request, lambda content: _reading(content, asked)))


def _reading(content: bytes, asked: Asked) -> bytes:
    table = read_table(content, asked)
    decimals = [c.question for c in table.columns if c.question and c.question.option == "decimal"]
    reply: dict[str, Any] = {
        "names": [column.name for column in table.columns],
        "header": table.header,
        "columns": asked.column,
        "questions": list(map(asdict, [*table.questions, *decimals[:1]])),
    }
    try:
        reply["columns"] = [column.name for column in columns_of(table, asked.column)]
        data, reply["notes"] = ratings_in(table, asked.column)
        ratings = validated(RatingSource, data, "data").load()
        reply |= {"data": listed(ratings), "zeros": int((ratings.value == 0).sum())}
        ratings.tidied(False, "refuse")
    except Refusal as refusal:
        reply["problem"] = {"field": refusal.field, "message": refusal.message}
    return line(reply)


@router.post("/listed")
async def listing(request: Request) -> Response:
    """A spec's `data` with every name and rating spelt out, so that a preset can be edited."""
    return json_reply(await worked_at_once(request, _listed))


def _listed(body: bytes) -> bytes:
    return line(listed(validated(RatingSource, parse_json(body), "data").load()))
