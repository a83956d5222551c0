import io

import openpyxl
import orjson

from mlsteps.data.tables import Options, read_table
from mlsteps.data.tables.preview import described
from mlsteps.runner import line


def read(content, **options):
    """The table as the API describes it."""
    content = content.encode() if isinstance(content, str) else content
    return orjson.loads(line(described(read_table(content, Options(**options)))))


def values(content, **options):
    return {column["name"]: column["values"] for column in read(content, **options)["columns"]}


def notes(content, **options):
    return " ".join(read(content, **options)["notes"])


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
