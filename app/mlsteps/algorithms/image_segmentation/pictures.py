"""From a file or an array to the pixels that are clustered: upright, opaque, 8-bit RGB, and small enough."""

from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from mlsteps.core.errors import Refusal

SIDE = 512  # the longest that is clustered. `static/js/inputs/picture.js` scales to the same
MOST_PIXELS = 25_000_000

_READERS = {b"\xff\xd8\xff": JpegImageFile, b"\x89PNG\r\n\x1a\n": PngImageFile}


def decoded(content: bytes, field: str) -> Image.Image:
    reader = next((reader for start, reader in _READERS.items() if content.startswith(start)), None)
    if reader is None:
        raise Refusal(field, "This is not a JPEG or PNG picture. Save it as one of those.")
    try:
        image = reader(BytesIO(content))  # reads the header alone
        _check_size(*image.size, field)
        image.draft(None, (2 * SIDE, 2 * SIDE))
        return prepared(image)
    except Refusal:
        raise
    except Exception:  # Pillow's decoders have no one kind of error
        raise Refusal(field, "The picture is damaged or cut short. Save it again, or use another.") from None


def from_array(value: Any, field: str) -> Image.Image:
    """Whole numbers run to 255, or to 65,535 as uint16. Fractions run to 1, unless one is above it."""
    wanted = "Give a picture as an array of height × width, or height × width × 3 (RGB) or 4 (RGBA)"
    try:
        array = np.asarray(value)
    except ValueError:
        raise Refusal(field, f"{wanted}. These rows differ in length.") from None
    if array.dtype.kind not in "biuf":
        raise Refusal(field, f"{wanted}, holding only numbers.")
    if array.ndim < 2 or array.shape[2:] not in ((), (1,), (3,), (4,)) or not array.size:
        raise Refusal(field, f"{wanted}, not {array.shape}.")
    _check_size(array.shape[1], array.shape[0], field)
    top = 65535 if array.dtype == np.uint16 else 1 if array.dtype.kind in "bf" and array.max() <= 1 else 255
    if not 0 <= array.min() <= array.max() <= top:
        raise Refusal(field, "A pixel's values must be from 0 to 255, or fractions from 0 to 1.")
    if array.dtype != np.uint8:
        array = np.rint(array * np.float32(255 / top)).astype(np.uint8)
    return prepared(Image.fromarray(array[..., 0] if array.shape[2:] == (1,) else array))


def prepared(image: Image.Image) -> Image.Image:
    """What is see-through is laid on white, as on paper."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):  # Pillow would clip these at 255, not scale them
        deep = np.asarray(image)
        grey = (deep >> 8).astype(np.uint8)
        grey[deep == image.info.get("transparency", -1)] = 255
        image = Image.fromarray(grey)
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        image = Image.new("RGB", layer.size, "white")
        image.paste(layer, mask=layer)
    image = image.convert("RGB")
    image.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    image.info = {}  # such as where it was taken, which must not travel in a link
    return image


def _check_size(width: int, height: int, field: str) -> None:
    if width * height > MOST_PIXELS:
        size, most = f"{width:,} × {height:,} pixels", f"{MOST_PIXELS // 10**6} megapixels"
        raise Refusal(field, f"The picture is {size}; the limit is {most}. Scale it down.")
