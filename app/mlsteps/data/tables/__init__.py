"""People's own tables, from a file's bytes to a spec's `data`.

    read_points(content, algorithm, ["TV", "Sales"]).data     points, in one call
    read_table(content).column("user").labels()               any other use of the columns

The stages: `text` or `workbook` makes rows of cells, `layout` finds the table among them, `columns` reads
its `numbers` and `dates`, `suggesting` picks columns, and `selection` makes points of them.
"""

from collections.abc import Sequence

from mlsteps.data.tables.options import Options
from mlsteps.data.tables.selection import Selection, select
from mlsteps.data.tables.suggesting import Needs, suggest
from mlsteps.data.tables.table import Table, read_table

__all__ = ["Needs", "Options", "Selection", "Table", "read_points", "read_table", "select", "suggest"]


def read_points(
    content: bytes,
    needs: Needs,
    columns: Sequence[str | None] = (),
    label: str | None = None,
    options: Options | None = None,
) -> Selection:
    """A file's points for an algorithm. A column left as None is suggested; a `label` of "" means none."""
    table, options = read_table(content, options), options or Options()
    selection = select(table, suggest(table, needs, columns, label), needs, options.time)
    selection.notes[:0] = table.notes
    return selection
