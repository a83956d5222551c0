"""The wires of a diagram that flows from left to right."""

from dataclasses import dataclass

from mlsteps.core.arrays import Floats
from mlsteps.scene.marks import Channel, Placed


@dataclass(kw_only=True)
class Links(Placed):
    """S-shaped curves that leave (x, y) and reach (x2, y2) level, after a straight `lead` in data units.

    Each is as wide as its value is large, and takes the colour `low` if that is negative.
    """

    x2: Channel
    y2: Channel
    values: Channel = 1.0
    unit: float = 1.0  # the width for a value of 1
    low: str | None = None
    lead: float = 0.0


def along_link(x: float, y: float, x2: float, y2: float, t: Floats) -> tuple[Floats, Floats]:
    """Places on the curved part, from t = 0 to t = 1."""
    return x + (x2 - x) * (1.5 * t * (1 - t) + t**3), y + (y2 - y) * t * t * (3 - 2 * t)
