"""Arrays, lists and data frames from Python, as the `data` of a spec.

A frame is anything with `columns` that gives a column by its name, as those of pandas and Polars do.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlsteps.core.arrays import Floats
from mlsteps.core.errors import Refusal, quoted, unknown
from mlsteps.core.words import count
from mlsteps.data.dataset import Label


def listed(
    points: Any, labels: Any, columns: Sequence[Any] | None, widths: tuple[int, int], classifies: bool
) -> dict[str, Any]:
    """`columns` chooses among a frame's columns, or names an array's. `widths` are the fewest and the most."""
    label_name = getattr(labels, "name", None)
    columns = [columns] if isinstance(columns, str) else columns
    if isinstance(points, Mapping) or hasattr(points, "columns"):
        if isinstance(labels, str):
            label_name, labels = labels, _column(points, labels, "labels")
        others = [name for name in _names(points) if name != label_name]
        columns = others if columns is None else list(columns)
        array = _from_frame(points, columns, widths[1])
    elif isinstance(labels, str):
        raise Refusal("labels", "Only a data frame has named columns. Give the labels themselves.")
    else:
        array = _numbers(points, "points")
        if columns is None and getattr(points, "name", None) is not None:
            columns = [points.name]
    if array.ndim == 1:
        array = array[:, None]
    if array.ndim != 2:
        raise Refusal("points", f"Give a row a point and a column a feature, not the shape {array.shape}.")

    # As in fit(X, y): beside one feature, a regression's y is the points' second column.
    if labels is not None and array.shape[1] == 1 < widths[0] and (not classifies or _measured(labels)):
        array = _side_by_side([array, _numbers(labels, "labels")])
        if columns is not None and len(columns) == 1:
            columns = [*columns, "y" if label_name is None else label_name]
        labels = None
    data: dict[str, Any] = {"points": array.tolist()}
    if labels is not None:
        data["labels"] = _labels(labels)
    if columns is not None:
        data["columns"] = [str(name) for name in columns]
    return data


def _measured(values: Any) -> bool:
    """Whether these cannot be classes. Some algorithms both classify and fit."""
    array = np.asarray(values)
    return array.dtype.kind == "f" and bool((array % 1 > 0).any())


def _names(frame: Any) -> list[Any]:
    return list(frame if isinstance(frame, Mapping) else frame.columns)


def _column(frame: Any, name: Any, field: str) -> Any:
    if name not in (names := _names(frame)):
        raise Refusal(field, unknown("column", name, map(str, names)))
    if names.count(name) > 1:
        raise Refusal(field, f"More than one column is named {quoted(name)}. Rename them.")
    return frame[name]


def _from_frame(frame: Any, names: Sequence[Any], most: int) -> Floats:
    if not 1 <= len(names) <= most:
        raise Refusal(
            "columns",
            f"This algorithm takes up to {count(most, 'column')}, and there are {len(names)}. "
            f"Choose with columns=[...] from {quoted(_names(frame))}.",
        )
    return _side_by_side(
        [_numbers(_column(frame, name, "columns"), f"column {quoted(name)}") for name in names]
    )


def _side_by_side(columns: list[Floats]) -> Floats:
    if any(not column.ndim for column in columns) or len({len(column) for column in columns}) > 1:
        raise Refusal("points", "The columns differ in length. Give each one value a point.")
    return np.column_stack(columns)


def _numbers(values: Any, field: str) -> Floats:
    try:
        array = np.asarray(values)
    except ValueError:
        raise Refusal(field, "The rows differ in length. Make them alike.") from None
    if array.dtype.kind in "mM":
        raise Refusal(
            field, "These are dates or times. Turn them into numbers, such as days since the first."
        )
    if array.dtype.kind not in "biuf":
        cells = np.asarray(values, dtype=object)
        array = np.reshape([_number(cell, field) for cell in cells.flat], cells.shape)
    numbers = array.astype(np.float64, copy=False)
    _refuse_missing(np.isnan(numbers) | np.ma.getmask(values), field)
    return numbers


def _number(cell: Any, field: str) -> float:
    if missing(cell):
        return np.nan
    if not isinstance(cell, str | bytes | complex):
        try:
            return float(cell)
        except (TypeError, ValueError, OverflowError):
            pass
    raise Refusal(field, f"{quoted(cell)} is not a number. Give numbers; classes go in labels=.")


def missing(cell: Any) -> bool:
    # By their spelling, because pandas' own marks can be neither imported nor compared here.
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")


def _refuse_missing(missing: NDArray[np.bool_], field: str) -> None:
    if missing.any():
        rows = np.unique(np.atleast_1d(missing).nonzero()[0])
        raise Refusal(
            field,
            f"A value is missing in {count(len(rows), 'row')}, first in row {rows[0]} (counting from 0). "
            "Drop those rows, as with dropna(), or fill them in.",
        )


def _labels(given: Any) -> list[Label]:
    array = np.asarray(given, dtype=object)
    if array.shape[1:] not in ((), (1,)) or not array.ndim:
        raise Refusal("labels", f"Give one label a point, not the shape {array.shape}.")
    cells = array.ravel().tolist()
    try:
        distinct = set(cells)
    except TypeError:
        raise Refusal("labels", "Give one label a point, not a list of them.") from None
    if any(map(missing, distinct)):
        _refuse_missing(np.array([missing(cell) for cell in cells]), "labels")
    return list(map({cell: _label(cell) for cell in distinct}.__getitem__, cells))


def _label(cell: Any) -> Label:
    """True and False become text, in which True is the later and so the positive class."""
    if isinstance(cell, bool | np.bool_) or not isinstance(cell, int | float | np.integer | np.floating):
        return str(cell)
    if float(cell).is_integer():
        return int(cell)
    raise Refusal("labels", f"A class is a whole number or text, not {cell}. Group the values first.")
