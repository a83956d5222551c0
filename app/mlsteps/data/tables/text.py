"""From the bytes of a text file to rows of cells."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from charset_normalizer import from_bytes
from clevercsv import Sniffer

from mlsteps.core.errors import Refusal
from mlsteps.data.tables.aligned import split_aligned
from mlsteps.data.tables.grid import Grid, check_size
from mlsteps.data.tables.options import MOST_COLUMNS, MOST_ROWS, SEPARATORS, TITLE_ROWS, Options

# Lines that belong to Excel, to Markdown or to a ruled printout.
_FURNITURE = re.compile(r'(?:"?sep=."?[,;\t]*|```\w*|(?=.*[-=]{3})[-=+|: ]{3,2000})[ \t]*(?=\n)')
_INVISIBLE = ("\0", "\ufeff", "\u200b", "\u200e", "\u200f", "\x1a")
_FOREIGN = re.compile("[¡-ÿ]{4}")  # no Western word has four such letters in a row
_ALIGNED_NUMBERS = re.compile(r" *-?[\d.]+ {2,}-?[\d.]+\s")
_POINT = re.compile(r"\((-?[\d.]+ ?[,;] ?[^()\n]{1,200})\)[,;]?\s*")  # (1, 2), as in a textbook
_QUOTED_LINE = re.compile(r'^"((?:[^"\n]|"")*+)"$', re.MULTILINE)
_SPACED_NUMBERS = re.compile(r"-?\d+(,\d+)?( -?\d+(,\d+)?)+")


def read_text(content: bytes, options: Options) -> Grid:
    text, notes = _decoded(content, options.encoding)
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if len(re.findall(r"[\x01-\x08\x0e-\x1a]", text[:2000])) > 2:
        raise Refusal("file", "This is not text or a workbook. Save the table as CSV or xlsx.")
    text = re.sub("\n" + _FURNITURE.pattern, "\n", f"\n{text}\n")[1:]
    text = _unwrapped(text)
    separator = SEPARATORS[options.separator] if options.separator else _separator(text)
    if separator == " ":
        lines = _filled(enumerate(([line] for line in io.StringIO(text)), 1))
        grid = Grid(split_aligned([line.rstrip() for (line,) in lines.rows], lines.lines), lines.lines)
    else:
        grid = _delimited(text, separator)
    grid.separator, grid.notes = separator, notes
    return grid


def _decoded(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    if encoding:
        try:
            return content.decode(encoding), []
        except UnicodeError:
            raise Refusal("encoding", f"This file is not in {encoding}. Choose another encoding.") from None
    # A table full of € and ± looks like noise to the library, so noise alone must not rule an encoding out.
    fitting = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    found = min(fitting, key=lambda match: match.encoding == "cp1252", default=None)
    western = found is not None and found.encoding == "cp1252"
    if found is None or (western and _FOREIGN.search(str(found), 0, 100_000)):
        raise Refusal(
            "encoding",
            "The text is in neither Unicode nor a Western code page. Choose its encoding, or save it as CSV UTF-8.",
        )
    note = "The text was read as Western European (cp1252). If letters look wrong, choose another encoding."
    return str(found), [note] if western and not content.isascii() else []


def _unwrapped(text: str) -> str:
    """Rows that are each in brackets, or each in quotes, as Excel saves a file that it opened as one column."""
    start = text.lstrip()[:4000]
    if _POINT.match(start) and not _POINT.sub("", text).strip():
        return _POINT.sub(r"\1\n", text)
    first = _QUOTED_LINE.match(start)
    if first and re.search("[,;\t]", first[1]) and not _QUOTED_LINE.sub("", text).strip():
        return _QUOTED_LINE.sub(lambda line: line[1].replace('""', '"'), text)
    return text


def _separator(text: str) -> str:
    head = re.sub(r'"[^"]*"', "q", text[:200_000]).split("\n")
    head = [line[:4000] for line in head[:-1] or head]
    if 2 * sum(bool(_ALIGNED_NUMBERS.match(line)) for line in head) > len(head):
        return " "
    lines = [re.sub(" +", " ", line).strip(" ") for line in head if line.strip() and line[:2] != "# "]
    lines = lines[:TITLE_ROWS][-20:]
    # Commas and spaces also occur inside numbers and dates, so they give way to a mark that cannot.
    having = {mark: sum(mark in line for line in lines) for mark in ",;\t|"}
    commas_agree = having[","] == len(lines) and len({line.count(",") for line in lines}) == 1
    marks = [m for m in ";\t|" if having[m] >= (len(lines) if commas_agree else len(lines) / 2)]
    if not marks and 2 * sum(bool(_SPACED_NUMBERS.fullmatch(line)) for line in lines) > len(lines):
        return " "
    marks = marks or [",", ";", "\t", " "]
    # The sniffer is given no quotes or backslashes to puzzle over, nor the titles.
    sample = [re.sub(r"[^\w\s,;|.:/-]", "", line) for line in lines if any(m in line for m in marks)]
    dialect = Sniffer().sniff("\n".join(sample), delimiters=marks) if sample else None
    return str(dialect.delimiter) if dialect and dialect.delimiter else marks[-1]


def _delimited(text: str, separator: str) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        grid = _filled((reader.line_num, row) for row in reader)
    except csv.Error:
        raise Refusal(
            "file", f'A cell near line {reader.line_num:,} is very long. Is a quote (") left open before it?'
        ) from None
    if '"' in text:
        _check_quotes(grid, separator)
    return grid


def _filled(rows: Iterable[tuple[int, list[str]]]) -> Grid:
    grid, most = Grid([], []), MOST_ROWS + 2 * TITLE_ROWS
    for line, row in islice((pair for pair in rows if "".join(pair[1]).strip()), most):
        if len(row) > MOST_COLUMNS:
            check_size(columns=max(place for place, cell in enumerate(row, 1) if cell.strip()))
            del row[MOST_COLUMNS:]
        grid.lines.append(line)
        grid.rows.append(tuple(row))
    if len(grid.rows) == most:
        check_size(rows=most)
    return grid


def _check_quotes(grid: Grid, separator: str) -> None:
    """A quote that is never closed swallows the rows after it, and they would vanish without a word."""
    width = len(grid.rows[0]) if grid.rows else 0
    for row, line, before in zip(grid.rows, grid.lines, [0, *grid.lines], strict=False):
        width = max(width, len(row))
        for cell in row if line > before + 1 else ():
            inner = [part for part in cell.split("\n")[1:] if part]
            if (
                inner
                and all(part.count(separator) == width - 1 for part in inner)
                and re.search(r"\d", inner[0])
            ):
                start = line - cell.rstrip("\n").count("\n") - cell.endswith("\n\n")
                raise Refusal("file", f'A quote (") near line {start:,} is never closed. Close or remove it.')
