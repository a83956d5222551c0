"""From the bytes of a workbook to rows of cells."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

import orjson

from mlsteps.core import limits
from mlsteps.core.errors import Refusal, quoted, unknown
from mlsteps.data.tables.grid import Grid, check_size
from mlsteps.data.tables.options import MOST_COLUMNS, MOST_ROWS, TITLE_ROWS, Question

UNPACKED_BYTES = 100 * 2**20


def read_workbook(content: bytes, sheet: str | None) -> Grid:
    if content.startswith(b"PK"):
        _check_unpacked(content)
    found = _sheet(content, sheet)
    names, name = found["sheets"], found["sheet"]
    if name is None:
        raise Refusal("sheet", unknown("sheet", sheet, names))
    check_size(columns=found["width"])
    grid = Grid(list(zip(*found.pop("columns"), strict=True)), found["lines"])
    if len(grid.rows) > MOST_ROWS + TITLE_ROWS:
        check_size(rows=len(grid.rows))
    if not grid.rows and sheet is not None:
        raise Refusal("sheet", f"The sheet {quoted(name)} is empty. Choose another.")
    if len(names) > 1:
        grid.questions.append(Question("sheet", "Which sheet?", {name: name for name in names}, name))
        grid.notes.append(f"This is the sheet {quoted(name)}, one of {len(names):,}.")
    return grid


def _check_unpacked(content: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal("file", "This workbook is damaged or cut short. Save it again.") from None
    if sum(member.file_size for member in members) > UNPACKED_BYTES:
        raise Refusal(
            "file",
            f"This workbook unpacks to more than the limit of {UNPACKED_BYTES // 2**20} MB. "
            "Save the columns you need as CSV.",
        )
    if not any(m.filename.lower().startswith("xl/") or m.filename == "content.xml" for m in members):
        raise Refusal("file", "This is a zip archive or a document, not a workbook. Use a CSV or xlsx file.")


def _sheet(content: bytes, sheet: str | None) -> dict[str, Any]:
    """One stray cell in a far corner makes the library ask for gigabytes and abort, so it runs apart."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_reader.py"))]
    asked = orjson.dumps([sheet, MOST_ROWS + TITLE_ROWS + 1, MOST_COLUMNS]) + b"\n"
    try:
        done = subprocess.run(command, input=asked + content, capture_output=True, timeout=limits.SECONDS)
    except subprocess.TimeoutExpired:
        done = None
    if done is None or done.returncode:
        raise Refusal(
            "file",
            f"This sheet is too large: the limit is {MOST_ROWS:,} rows and {MOST_COLUMNS} columns, and a stray "
            "cell far away counts. Copy the table to a new workbook, or save it as CSV.",
        )
    found: dict[str, Any] | None = orjson.loads(done.stdout)
    if found is None:
        raise Refusal(
            "file",
            "This cannot be opened as a workbook. If it has a password, save it without one, or as CSV.",
        )
    return found
