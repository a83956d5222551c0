"""The starting line, and the handles that move it."""

from math import hypot, sqrt
from typing import Any

from mlsteps.algorithms.logistic_regression.params import Params
from mlsteps.scene.handles import Button, handle
from mlsteps.scene.marks import Line, Mark
from mlsteps.scene.panels import Panel

_RADIUS = 0.46  # the handles lie on a circle about the plot's middle, measured in plots


def starting_line(panel: Panel, params: Params, offer: bool) -> list[Mark]:
    """With `offer`, a start that has no line in sight gets a button that makes one."""
    wide, high = panel.x.span, panel.y.span
    x, y = panel.x.lo + wide / 2, panel.y.lo + high / 2
    w1, w2 = params.weights or (0.0, 0.0)
    slope, middle = hypot(w1 * wide, w2 * high), w1 * x + w2 * y + params.bias
    if abs(middle) >= 0.98 * _RADIUS * slope:
        weight = float(f"{4 / max(wide, 1e-90):.1g}")
        words, line = (
            "Place a starting line",
            {"weights": [weight, 0.0], "bias": float(f"{-weight * x:.12g}")},
        )
        top = y + 0.42 * high
        return [Button("place", "accent", x=x, y=top, label=words, text=words, params=line, size=13)] * offer

    across, up, out = w1 * wide / slope, w2 * high / slope, -middle / slope
    half = sqrt(_RADIUS**2 - out**2)
    p, q = ((x + wide * (across * out + t * up), y + high * (up * out - t * across)) for t in (-half, half))
    strength = slope / (2 * half)

    def through(p: tuple[float, float], q: tuple[float, float]) -> dict[str, Any]:
        w1, w2 = strength * (p[1] - q[1]) / high / wide, strength * (q[0] - p[0]) / wide / high
        return {"weights": [w1, w2], "bias": -w1 * p[0] - w2 * p[1]}

    return [
        Line("first", "accent", 0.45, x=p[0], y=p[1], dx=q[0] - p[0], dy=q[1] - p[1], width=1),
        handle("grip-1", "One end of the starting line", *p, lambda x, y: through((x, y), q)),
        handle("grip-2", "The other end of the starting line", *q, lambda x, y: through(p, (x, y))),
    ]
