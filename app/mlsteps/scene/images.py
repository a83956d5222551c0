"""Grids of bytes, drawn as pictures."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlsteps.scene.marks import Channel, Placed


@dataclass(kw_only=True)
class Image(Placed):
    """One picture in each rectangle from (x, y) to (x2, y2).

    `values` has `columns` × `rows` bytes for each, row by row from the top, as a photograph has. A byte
    is a place in `palette`, or else a place along `ramp`, whose colours are spread evenly from 0 to 255.
    """

    x2: Channel
    y2: Channel
    columns: int
    rows: int
    values: Channel
    palette: Channel | None = None  # each 0xRRGGBB. Make the mark `still`: places in a palette cannot glide
    rgb: bool | None = None  # `values` has three bytes a pixel instead: red, green and blue
    ramp: Sequence[str] = ("panel", "ink")
    smooth: bool = True  # False shows each pixel as a square
    fit: bool | None = None  # keeps the pixels square, by leaving part of the rectangle empty
    radius: float = 0.0
    stroke: str | None = None
    width: Channel = 1.0
