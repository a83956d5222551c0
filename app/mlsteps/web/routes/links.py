"""Opening a link, and its QR code. A browser keeps the fragment to itself, so the page posts its whole address."""

import segno
from fastapi import APIRouter, Request, Response

from mlsteps.core.errors import Refusal
from mlsteps.links import read_link
from mlsteps.runner import line
from mlsteps.web.refusals import Refused, json_reply
from mlsteps.web.turns import worked_at_once

router = APIRouter(responses={422: {"model": Refused}})

_QR_BYTES = 2_953  # all that a code holds
_TEXT_BODY = {
    "requestBody": {"content": {"text/plain": {"schema": {"type": "string"}, "example": "/play/kmeans?k=2"}}}
}


@router.post("/api/links", openapi_extra=_TEXT_BODY)
async def open_link(request: Request) -> Response:
    """The `spec`, `step`, `scenario` and display `options` that an address holds."""
    return json_reply(
        await worked_at_once(request, lambda body: line(read_link(body.decode(errors="replace"))))
    )


@router.post("/api/qr", openapi_extra=_TEXT_BODY)
async def qr_code(request: Request) -> Response:
    """A QR code of the address in the body. `image` is an SVG, as a data address."""
    return json_reply(line({"image": await worked_at_once(request, _qr_image)}))


def _qr_image(address: bytes) -> str:
    if not 0 < len(address) <= _QR_BYTES:
        raise Refusal("link", f"A QR code holds from 1 to {_QR_BYTES:,} bytes, and this is {len(address):,}.")
    # The lowest level of error correction gives the largest squares, and a screen has no smudges to correct.
    return segno.make_qr(address, error="l").svg_data_uri(light="#fff", omitsize=True)
