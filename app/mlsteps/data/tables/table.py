"""A file, read as a table."""

import re
import unicodedata
from dataclasses import dataclass

from mlsteps.core import limits
from mlsteps.core.errors import Refusal, unknown
from mlsteps.data.tables.columns import Column, read_columns
from mlsteps.data.tables.grid import Grid
from mlsteps.data.tables.layout import lay_out
from mlsteps.data.tables.options import Options, Question

_OTHER_FILES = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(hei|avif|mif)|<svg": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"\s*(?i:<!doctype|<html|<\?xml|<table)": "a web page or XML",
    rb'\s*(\{\s*"|\[\s*[\[{])': "JSON",
    rb"\{\\rtf": "a formatted document",
}


@dataclass
class Table:
    columns: list[Column]
    header: int  # the line of the names, or 0
    notes: list[str]  # about the file as a whole; a column has its own
    questions: list[Question]

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    def column(self, name: str, field: str = "column") -> Column:
        """By its name, whatever the letter case and spaces, or by its number from 1."""
        for spelling in (str, _loosely):
            for column in self.columns:
                if spelling(column.name) == spelling(name):
                    return column
        if re.fullmatch("[0-9]{1,3}", name) and 1 <= int(name) <= len(self.columns):
            return self.columns[int(name) - 1]
        # A row of units adds to a name.
        bare = [c for c in self.columns if _loosely(re.sub(r" ?[(\[].*", "", c.name)) == _loosely(name)]
        if len(bare) == 1:
            return bare[0]
        raise Refusal(field, unknown("column", name, (column.name for column in self.columns)))


def read_table(content: bytes, options: Options | None = None) -> Table:
    options = options or Options()
    grid = _grid(content, options)
    layout = lay_out(grid, options.header)
    columns = read_columns(layout, grid.separator, options)
    return Table(columns, layout.header, grid.notes + layout.notes, grid.questions)


def _grid(content: bytes, options: Options) -> Grid:
    """Goes by the content: a file's name often lies. Only the reader that is needed is imported."""
    if len(content) > limits.BODY_BYTES:
        raise Refusal(
            "file", f"The limit is {limits.BODY_BYTES // 2**20} MB, and this is more. Use fewer rows."
        )
    for start, kind in _OTHER_FILES.items():
        if re.match(start, content[:200], re.DOTALL):
            raise Refusal("file", f"This is {kind}, not a table. Use a CSV or xlsx file, or paste the cells.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from mlsteps.data.tables.workbook import read_workbook

        return read_workbook(content, options.sheet)
    from mlsteps.data.tables.text import read_text

    return read_text(content, options)


def _loosely(name: str) -> str:
    return re.sub(r"[\s_]+", "", unicodedata.normalize("NFC", name)).casefold()
