"""Bad input as a 4xx whose `detail` names the field, the cause and the way out."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from mlsteps.core import limits
from mlsteps.core.errors import NeedsPoints, Refusal


class Refused(BaseModel):
    detail: str
    field: str
    message: str
    needs_points: bool = False


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "body", f"The limit is {limits.BODY_BYTES // 2**20} MB, and this is more. Send less data."
        )


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("server", "The server has all the work that it can hold. Ask again in a moment.")


async def body_of(request: Request) -> bytes:
    """The one way to read a body. FastAPI's own limit would refuse without saying what it is."""
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise TooLarge
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.BODY_BYTES:
            raise TooLarge
    return bytes(body)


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
        reply = refused(refusal, {TooLarge: 413, Busy: 503}.get(type(refusal), 422))
        if isinstance(refusal, Busy):
            reply.headers["retry-after"] = "1"
        return reply

    @app.exception_handler(ClientDisconnect)
    async def _gone(_: Request, __: ClientDisconnect) -> Response:
        return Response(status_code=400)

    # FastAPI's own handler echoes the input, and fails on a NaN.
    @app.exception_handler(RequestValidationError)
    async def _invalid(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return refused(Refusal(str(first["loc"][-1]), f"{first['msg']}."))
