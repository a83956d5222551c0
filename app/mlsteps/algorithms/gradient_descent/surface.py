"""The panel in which every point is a line, and its height is that line's error."""

import numpy as np

from mlsteps.algorithms.gradient_descent.problem import Problem
from mlsteps.core.arrays import Floats, Trace
from mlsteps.scene.marks import Mark, Path, Points, Style, Surface, Text
from mlsteps.scene.panels import Axis, Panel, axis_over


def surface_panel(problem: Problem, path: Trace, standardized: bool) -> Panel:
    """`path` has the columns m, b and error. The axes hold it, as far as it stays near."""
    best_b, best_m = problem.best
    near = path[2] <= 4 * path[2][0]
    m, b = path[0][near], path[1][near]
    reach_m = problem.y_spread / (problem.x_spread or 1.0) / 2
    reach_b = problem.y_spread / 2
    beyond_m, beyond_b = best_m + (best_m - m[0]) / 4, best_b + (best_b - b[0]) / 4
    names = (
        ("Slope m (x standardized)", "Height b at the mean x") if standardized else ("Slope m", "Intercept b")
    )
    x = axis_over(names[0], np.append(m, [best_m - reach_m, best_m + reach_m, beyond_m]), 0.14)
    y = axis_over(names[1], np.append(b, [best_b - reach_b, best_b + reach_b, beyond_b]), 0.14)
    corners = problem.costs(np.array([y.lo, y.lo, y.hi, y.hi]), np.array([x.lo, x.hi, x.lo, x.hi]))
    return Panel(
        "surface",
        "Every possible line, and its error",
        x,
        y,
        aspect=1.0 if 1 / 8 < y.span / x.span < 8 else None,  # so that downhill looks square to the contours
        column=1,
        height=2,
        probe=True,
        z=Axis("Error", 0, float(corners.max())),
    )


def contours(problem: Problem, start: tuple[float, float]) -> Mark:
    """The exact ellipses of equal error, each filled over the last."""
    radii = max(problem.gap(*start), problem.y_spread) * np.geomspace(0.06, 5, 16)[:, None]
    angle = np.append(np.linspace(0, 2 * np.pi, 97), np.nan)
    dm = radii * np.cos(angle) / (problem.x_spread or 1e-3)
    db = radii * np.sin(angle) - problem.x_mean * dm
    return Path("contours", "surface", x=problem.best[1] + dm, y=problem.best[0] + db, fill=0.05, width=0)


def relief(problem: Problem, panel: Panel) -> Mark:
    m: Floats = np.linspace(panel.x.lo, panel.x.hi, 37)
    b: Floats = np.linspace(panel.y.lo, panel.y.hi, 37)
    return Surface("relief", "surface", xs=m, ys=b, heights=problem.costs(b[:, None], m[None, :]))


def best_line(problem: Problem, start_b: float) -> list[Mark]:
    """Its label is on the far side from the start, clear of the path."""
    b, m = problem.best
    return [
        Points("best", x=m, y=b, z=problem.least_cost, style=Style.RING, size=5.5),
        Text(
            "best-label",
            x=m,
            y=b,
            z=problem.least_cost,
            text="Best line",
            side="below" if start_b > b else "above",
            gap=12,
        ),
    ]
