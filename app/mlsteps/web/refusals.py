"""Bad input as a 4xx whose `detail` names the field, the cause and the way out."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel

from mlsteps.core.errors import NeedsPoints, Refusal


class Refused(BaseModel):
    detail: str
    field: str
    message: str
    needs_points: bool = False


def json_reply(body: bytes | str, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


def refused(refusal: Refusal, status: int = 422) -> Response:
    body = Refused(
        detail=str(refusal),
        field=refusal.field,
        message=refusal.message,
        needs_points=isinstance(refusal, NeedsPoints),
    )
    return json_reply(body.model_dump_json(), status)


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def _refusal(_: Request, refusal: Refusal) -> Response:
        return refused(refusal)

    # FastAPI's own handler echoes the input, and fails on a NaN.
    @app.exception_handler(RequestValidationError)
    async def _invalid(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return refused(Refusal(str(first["loc"][-1]), f"{first['msg']}."))
