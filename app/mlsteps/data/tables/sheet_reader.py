"""A program of its own, which `workbook.py` runs: a request and a workbook in, one sheet's cells out."""

import gc
import io
import sys
from datetime import date, datetime, timedelta
from typing import Any

import orjson
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 700 * 2**20
_WRITTEN_AS_TEXT = {str, date, datetime}  # by the JSON writer


def as_text(cell: Any) -> str:
    if type(cell) is float:
        text = orjson.dumps(cell).decode()  # as `repr`, and much faster
        # A fourth decimal keeps 1.234, which is a true number here, from being taken for 1,234.
        return (
            text[:-2] if text[-2:] == ".0" else text + "0" if text[-4:-3] == "." and "e" not in text else text
        )
    if type(cell) is timedelta:
        return f"{cell.total_seconds()!r} s"
    return str(cell)


def read(content: bytes, wanted: str | None, most_rows: int, most_columns: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    found: dict[str, Any] = {"sheets": names, "sheet": None}
    for name in names if wanted is None else [n for n in names if n.lower() == wanted.strip().lower()]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows: list[list[Any]] = []
        lines = []
        for line, row in enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1):
            if row.count("") < len(row) <= most_columns and len(rows) < most_rows:
                rows.append([cell if type(cell) in _WRITTEN_AS_TEXT else as_text(cell) for cell in row])
                lines.append(line)
        # A cover sheet has no two rows with numbers side by side.
        tabular = sum(sum(str(cell).lstrip("-")[:1].isdigit() for cell in row) > 1 for row in rows[:200]) > 1
        if tabular or not found.get("rows"):
            found |= {"sheet": name, "rows": rows, "lines": lines, "width": sheet.width}
        if tabular or sheet.width > most_columns:
            break
    # By columns, since a list a row would keep the reader's garbage collector busy.
    found["columns"] = list(zip(*found.pop("rows", ()), strict=True))
    return found


if __name__ == "__main__":
    gc.disable()  # it would walk the rows again and again, and find nothing
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would keep the upload
    asked = orjson.loads(sys.stdin.buffer.readline())
    try:
        reply = orjson.dumps(read(sys.stdin.buffer.read(), *asked))
    except CalamineError as error:
        if "limit" in str(error):  # the library's own, of 100 million cells
            sys.exit(1)
        reply = b"null"
    if len(reply) > MEMORY_BYTES // 10:  # one long text, shared by very many cells
        sys.exit(1)
    sys.stdout.buffer.write(reply)
