"""What can be drawn. Each class has a twin of the same name in `static/js/marks/`.

Positions are in the panel's data coordinates. Sizes are in pixels on a laptop screen, and grow with
the type. Colours are roles: "ink", "muted", "faint", "rule", "panel", "accent", "surface", "good",
"bad", or `hue(i)` for a data colour.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal

from numpy.typing import NDArray


def hue(group: int) -> str:
    """The colour of a class or cluster."""
    return f"c{group}"


@dataclass(frozen=True)
class Ref:
    """Another mark's channel, as "key.channel", so that its values travel once.

    With `by`, item i is `ref[by[i]]`. The key "$data" has the run's `x`, `y` and `group`, and follows
    the pointer while a point is dragged.
    """

    ref: str
    by: str | None = None


DATA_X, DATA_Y, DATA_GROUP = Ref("$data.x"), Ref("$data.y"), Ref("$data.group")

# One value for every item, or one an item.
Channel = float | Sequence[float] | NDArray[Any] | Ref
Shape = Literal["circle", "triangle", "square", "diamond", "down", "plus", "star", "hexagon"]


class Style(IntEnum):
    SOLID = 0
    HOLLOW = 1
    CROSS = 2
    DOT = 3
    HIDDEN = 4
    RING = 5  # see-through, to circle another mark
    GLOW = 6  # no outline, to lie under another mark


@dataclass
class Mark:
    """Marks with the same key in two steps tween. They are drawn in the order given."""

    key: str
    colour: str = "ink"
    opacity: float | None = None
    ghost: bool | None = None  # part of the answer: it stays, faintly, after an edit
    still: bool | None = None  # jumps to its new place, where gliding would mislead


@dataclass(kw_only=True)
class Placed(Mark):
    x: Channel
    y: Channel
    z: Channel | None = None  # height; in 3-D, a mark without one is left out


@dataclass(kw_only=True)
class Points(Placed):
    """`group` picks each point's data colour and shape; a negative one leaves it `colour`."""

    group: Channel | None = None
    style: Channel | None = None
    shape: Shape | None = None  # one shape for all, whatever their group
    size: Channel | None = None  # radius; by default it suits the number of points
    text: Sequence[str] | None = None  # a letter or two inside each
    rgb: Channel | None = None  # 0xRRGGBB, where the colour is itself the data


@dataclass(kw_only=True)
class Segments(Placed):
    """With `group`, each takes that data colour, and a negative one is left out."""

    x2: Channel
    y2: Channel
    z2: Channel | None = None
    group: Channel | None = None
    width: Channel = 1.0
    dashed: bool | None = None
    arrow: bool | None = None


@dataclass(kw_only=True)
class Path(Placed):
    """A line through points, broken at NaN. With `fill`, each piece is closed and filled on its own."""

    width: float = 2.0
    dashed: bool | None = None
    dots: float | None = None  # the radius of a dot on each point
    fill: float | None = None  # opacity


@dataclass(kw_only=True)
class Line(Placed):
    """The endless line through (x, y) along (dx, dy). Its sides are as seen looking along it."""

    dx: float
    dy: float
    width: float = 2.5
    dashed: bool | None = None
    left: str | None = None
    right: str | None = None


@dataclass(kw_only=True)
class Drops(Placed):
    """From each point straight up or down to the `Line` whose key is `to`."""

    to: str
    width: float = 1.0
    squares: bool | None = None


@dataclass(kw_only=True)
class Circles(Placed):
    """Balls with radii in data units. Those of one group merge; a negative group is left out."""

    rx: Channel
    ry: Channel
    group: Channel | None = None
    shape: Literal["circle", "diamond", "square"] | None = None
    fill: float | None = None  # opacity
    width: float | None = None
    dashed: bool | None = None


@dataclass(kw_only=True)
class Regions(Placed):
    """The Voronoi cell of each site, in its data colour. Distance is counted in units of (ux, uy)."""

    ux: float = 1.0
    uy: float = 1.0


@dataclass(kw_only=True)
class Field(Mark):
    """Values on a grid, row by row from the lowest y, drawn as smooth bands.

    Where a value is above a level, `colour` is laid on once more at opacity `tint`; `low` is laid on
    where it is below one of `low_levels`. The grid need not be evenly spaced. Bytes travel lightest.
    """

    xs: Channel
    ys: Channel
    values: Channel
    levels: Sequence[float] = ()
    low: str | None = None
    low_levels: Sequence[float] = ()
    tint: float = 0.06
    outline: Sequence[float] = ()  # levels drawn as lines
    stroke: str = "ink"
    width: float = 1.5
    dashed: bool | None = None


@dataclass(kw_only=True)
class Surface(Mark):
    """Heights on a grid, row by row from the lowest y. Only the 3-D view draws it."""

    xs: Channel
    ys: Channel
    heights: Channel


@dataclass(kw_only=True)
class Cells(Placed):
    """Rectangles from (x, y) to (x2, y2), each with optional text: bars, tables, heat maps."""

    x2: Channel
    y2: Channel
    group: Channel | None = None
    fill: Channel = 1.0  # opacity
    rgb: Channel | None = None
    stroke: str | None = None
    width: float = 1.0
    gap: float = 0.0
    radius: float = 3.0
    text: Sequence[str] | None = None  # shrinks to fit its cell
    ink: str = "ink"
    size: float = 14.0
    bold: bool | None = None


@dataclass(kw_only=True)
class Text(Placed):
    """With `side`, a label beside its point, which changes side to stay inside and clear of others.

    With `rx` and `ry`, it stays outside a ball of those radii, in data units.
    """

    text: str | Sequence[str]
    group: Channel | None = None
    side: Literal["above", "below", "left", "right"] | None = None
    gap: float = 10.0
    rx: float | None = None
    ry: float | None = None
    align: Literal["left", "center", "right"] = "center"
    size: float = 13.0
    bold: bool | None = True


@dataclass(kw_only=True)
class Title(Mark):
    """Replaces the panel's title for this step."""

    text: str
