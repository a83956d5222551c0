"""The `data` of a spec: a bundled photograph, or a person's own picture."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import Field, StrictStr, model_validator

from mlsteps.algorithms.image_segmentation import pictures
from mlsteps.core.arrays import frozen
from mlsteps.core.errors import Refusal, unknown
from mlsteps.data.source import Columns, Reading, Source

Picture = NDArray[np.uint8]  # height × width × 3, from the top left

_FOLDER = Path(__file__).with_name("photos")
_NO_TABLE = "A picture is not a table. Leave out the columns, and the options for reading one."
PHOTOS = {
    "astronaut": {"title": "Astronaut", "credit": "Eileen Collins, by NASA. Public domain."},
    "coffee": {"title": "Coffee", "credit": "Coffee at Pikolo Espresso Bar, by Rachel Michetti. CC0."},
}


class PictureSource(Source):
    preset: StrictStr | None = None
    image: StrictStr | None = Field(None, description="A JPEG or PNG file, in base64 or as a data: URL.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.image is None) == (self.preset is None):
            raise ValueError("Give either `image` or `preset`.")
        if self.preset is not None and self.preset not in PHOTOS:
            raise Refusal("data.preset", unknown("photo", self.preset, PHOTOS))
        return self

    def load(self) -> Picture:
        if self.image is None:
            return _photo(self.preset)
        text = self.image.partition(",")[2] if self.image.startswith("data:") else self.image
        try:
            content = b64decode("".join(text.split()), validate=True)
        except ValueError:
            raise Refusal("data.image", "Give the bytes of a JPEG or PNG file, in base64.") from None
        return frozen(np.asarray(pictures.decoded(content, "data.image")))

    @classmethod
    def offered(cls, wanted: tuple[str, ...]) -> list[dict[str, Any]]:
        return [
            {"id": id, **PHOTOS[id], "thumbnail": _url("jpeg", (_FOLDER / f"{id}-small.jpg").read_bytes())}
            for id in wanted
        ]

    @classmethod
    def from_file(cls, content: bytes, columns: Columns, options: Mapping[str, Any]) -> Reading:
        if columns or options:
            raise Refusal("file", _NO_TABLE)
        return Reading(_as_data(pictures.decoded(content, "file")))

    @classmethod
    def from_python(cls, value: Any, columns: Columns) -> dict[str, Any]:
        if columns:
            raise Refusal("columns", _NO_TABLE)
        is_image = isinstance(value, Image.Image)
        return _as_data(pictures.prepared(value) if is_image else pictures.from_array(value, "points"))


@cache
def _photo(id: str) -> Picture:
    return frozen(np.asarray(pictures.decoded((_FOLDER / f"{id}.png").read_bytes(), "data.preset")))


def _as_data(image: Image.Image) -> dict[str, Any]:
    """Already scaled down, so that the spec is small, and without loss."""
    image.save(file := BytesIO(), "PNG")
    return {"image": _url("png", file.getvalue())}


def _url(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(content).decode()}"
