"""People's own ratings as a spec's `data`: from a row a rating, or from a row a user and a column an item."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mlsteps.algorithms.recommender.ratings import MOST_RATINGS
from mlsteps.core.arrays import Floats
from mlsteps.core.errors import Refusal, quoted
from mlsteps.core.words import count
from mlsteps.data.frames import missing
from mlsteps.data.source import Columns, Reading
from mlsteps.data.tables import Table
from mlsteps.data.tables.columns import Column
from mlsteps.data.tables.selection import spelt_alike

_NAMES = (
    r"(user|customer|person|viewer|reader|critic|rater|reviewer|u)(id|name)?",
    r"(item|movie|film|product|book|song|title|isbn|i)(id|name|title)?",
    r"(book|movie|user)?(ratings?|score|stars?|value)",
)
_THREE = "Choose three different columns: the user, the item and the rating, in that order."
_SHAPES = (
    "Give columns for the user, the item and the rating; or a row for each user and a column for each item."
)


def by_name(names: Sequence[str]) -> list[int] | None:
    """The places of the user, the item and the rating, if the names tell at least two of them."""
    plain = [re.sub(r"[\W_]", "", name).casefold() for name in names]
    found = [next((at for at, name in enumerate(plain) if re.fullmatch(role, name)), None) for role in _NAMES]
    if len(names) < 3 or found.count(None) > 1:
        return None
    spare = (at for at in range(len(names)) if at not in found)
    return [next(spare) if at is None else at for at in found]


def columns_of(table: Table, chosen: Columns) -> list[Column]:
    """The user, item and rating columns; or none, for a table with a column for each item."""
    return _named(table, chosen) or ([] if _grid_of(table) else _first_three(table))


def _named(table: Table, chosen: Columns) -> list[Column]:
    if not chosen:
        return [table.columns[at] for at in by_name([column.name for column in table.columns]) or ()]
    columns = [table.column(name) for name in chosen if name is not None]
    if not len(columns) == len(set(columns)) == 3:
        raise Refusal("column", _THREE)
    return columns


def _first_three(table: Table) -> list[Column]:
    if len(table.columns) < 3:
        raise Refusal("file", f"This table has only {count(len(table.columns), 'column')}. {_SHAPES}")
    return table.columns[:3]


def _grid_of(table: Table) -> tuple[Column, list[Column]] | None:
    """The column that names a different user in each row, and the items' columns; or None, if there is none."""
    if not table.header:
        return None
    first = table.columns[0]
    numeric = [c for c in table.columns if c.kind == "number" or c.undecided or not c.present.any()]
    names = [c for c in table.columns if c.kind == "text" and c not in numeric]
    who = next((c for c in (*names, first) if len(set(c.cells)) == len(table)), None)
    items = [column for column in numeric if column is not who and column.kind != "date"]
    if not who or len(items) <= max(1, len(table.columns) - len(items) - 1):
        return None
    if first in items and all(isinstance(label, int) for label in first.labels()):
        if len(items) == 2:  # numbered users, named items and their ratings
            return None
        raise Refusal(
            "column",
            f"{quoted(first.name)} may hold ratings, or users' numbers. For a row a user, put {quoted(who.name)} "
            "first, with only ratings beside it. For a row a rating, name the columns user, item and rating.",
        )
    return who, items


def _read_grid(table: Table, who: Column, items: list[Column]) -> Reading:
    values = np.column_stack([_numbers(c) if c.present.any() else np.full(len(table), np.nan) for c in items])
    users = [cell or f"Row {row}" for row, cell in enumerate(who.cells, 1)]
    notes = [f"Each row is a user, named in {quoted(who.name)}, and each column of numbers is an item."]
    notes += [
        f"Left out {quoted(c.name)}, which is not numbers." for c in table.columns if c not in (who, *items)
    ]
    notes += [note for column in items for note in column.notes] + spelt_alike(users, "users")
    return Reading(_from_grid(users, [column.name for column in items], values), notes)


def ratings_in(table: Table, chosen: Columns) -> Reading:
    named = _named(table, chosen)
    if not named and (grid := _grid_of(table)):
        return _read_grid(table, *grid)
    user, item, rating = named or _first_three(table)
    rows = zip(user.cells, item.cells, _numbers(rating).tolist(), strict=True)
    ratings = [[who, what, value] for who, what, value in rows if who and what and value == value]
    notes = [*table.notes, *rating.notes]
    notes += spelt_alike((who for who, _, _ in ratings), "users")
    notes += spelt_alike((what for _, what, _ in ratings), "items")
    if not chosen:
        notes.insert(
            0,
            f"Users are in {quoted(user.name)}, items in {quoted(item.name)} and ratings in {quoted(rating.name)}.",
        )
    if dropped := len(table) - len(ratings):
        notes.append(f"Left out {count(dropped, 'row')} with no user, no item or no rating.")
    return Reading({"ratings": ratings}, notes)


def _numbers(column: Column) -> Floats:
    if column.question and column.undecided:
        raise Refusal(column.question.option, column.question.text)
    if column.kind != "number" or column.values is None:
        raise Refusal("column", f"Ratings are numbers, and column {quoted(column.name)} is not. {_SHAPES}")
    return column.values


def ratings_of(value: Any, chosen: Columns) -> dict[str, Any]:
    """From a data frame, a list of (user, item, rating), or an array of users × items with NaN in its gaps."""
    if isinstance(value, Mapping) or hasattr(value, "columns"):
        names = list(value if isinstance(value, Mapping) else value.columns)
        if chosen and not (len(chosen) == 3 == sum(name in chosen for name in names)):
            raise Refusal("columns", f"{_THREE} The frame has {quoted(names)}.")
        places = list(map(names.index, chosen)) or by_name(list(map(str, names)))
        if places is None and (users := _row_names(value)):
            return _from_grid(users, list(map(_name, names)), _floats(np.asarray(value, dtype=object)))
        value = [np.asarray(value[names[at]], dtype=object) for at in places or range(len(names))]
        if len({column.shape for column in value}) != 1 or value[0].ndim != 1:
            raise Refusal("data", f"The columns must be lists of one length. {_SHAPES}")
        value = np.column_stack(value)
    elif chosen:
        raise Refusal("columns", "Only a data frame has named columns. Leave this out.")
    elif isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype.kind in "iuf":
        return _from_grid(range(value.shape[0]), range(value.shape[1]), value)
    cells = np.asarray(value, dtype=object)
    if cells.ndim != 2 or cells.shape[1] != 3:
        raise Refusal("data", f"This is not a table of ratings. {_SHAPES}")
    rows = zip(cells[:, 0], cells[:, 1], _floats(cells[:, 2]).tolist(), strict=True)
    return {
        "ratings": [[_name(user), _name(item), rating] for user, item, rating in rows if rating == rating]
    }


def _row_names(frame: Any) -> list[str] | None:
    """A pandas index that names users, as `pivot` leaves it, and does not merely count rows."""
    index = getattr(frame, "index", None)
    if index is None or (index.name is None and index.dtype.kind == "i" and len(frame.columns) == 3):
        return None
    return list(map(_name, index))


def _name(cell: Any) -> str:
    if missing(cell):
        raise Refusal("data", "A user or an item has no name. Drop those rows, as with dropna().")
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _floats(cells: Any) -> Floats:
    try:
        return np.reshape([np.nan if missing(cell) else float(cell) for cell in cells.flat], cells.shape)
    except (TypeError, ValueError, OverflowError) as error:
        raise Refusal("data", f"Ratings are numbers ({str(error)[:80]}). {_SHAPES}") from None


def _from_grid(users: Sequence[Any], items: Sequence[Any], values: Floats) -> dict[str, Any]:
    rated = ~np.isnan(values)
    if (found := int(rated.sum())) > MOST_RATINGS:
        raise Refusal(
            "data.ratings",
            f"There are {found:,} ratings, zeros included; the limit is {MOST_RATINGS:,}. "
            "Leave the gaps empty, or use fewer.",
        )
    cells = zip(*(side.tolist() for side in np.nonzero(rated)), values[rated].tolist(), strict=True)
    ratings = [[users[row], items[column], value] for row, column, value in cells]
    return {"ratings": ratings, "users": list(users), "items": list(items)}
