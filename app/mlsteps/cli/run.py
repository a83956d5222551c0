"""`mlsteps run`."""

import csv
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from mlsteps.core.errors import Refusal, unknown
from mlsteps.links import typed_params, typed_value
from mlsteps.registry import algorithm_named
from mlsteps.runner import Runner


def command(
    algorithm: str,
    file: Annotated[Path | None, typer.Argument(help="A CSV file. Without one, the default preset.")] = None,
    x: Annotated[str | None, typer.Option(metavar="COL")] = None,
    y: Annotated[str | None, typer.Option(metavar="COL")] = None,
    label: Annotated[str | None, typer.Option(metavar="COL")] = None,
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE")] = None,
    seed: int = 0,
    result: Annotated[bool, typer.Option("--result", help="Print the end record alone.")] = False,
) -> None:
    """Print a run as JSON Lines, without scenes."""
    given = dict(setting.partition("=")[::2] for setting in settings or [])
    spec: dict[str, Any] = {"algorithm": algorithm, "seed": seed, "params": typed_params(algorithm, given)}
    if file is not None:
        spec["data"] = _read(file, [x, y, label][: 3 if algorithm_named(algorithm).classes else 2])
    chunks = Runner(spec, scene=False, at="end" if result else None).chunks()
    for chunk in b"".join(chunks).splitlines(keepends=True)[-1:] if result else chunks:
        sys.stdout.buffer.write(chunk)
        sys.stdout.buffer.flush()


def _read(file: Path, chosen: list[str | None]) -> dict[str, Any]:
    header, *rows = [
        row for row in csv.reader(file.read_text("utf-8-sig", "replace").splitlines()) if row
    ] or [[]]
    if len(header) < len(chosen) or any(len(row) != len(header) for row in rows):
        raise Refusal(
            "file", f"Give a header and rows of the same length, with {len(chosen)} columns or more."
        )
    names = [name or header[place] for place, name in enumerate(chosen)]
    for name in names:
        if name not in header:
            raise Refusal("file", unknown("column", name, header))
    cells = [[typed_value(row[header.index(name)].strip()) for name in names] for row in rows]
    labels = {"labels": [row[2] for row in cells]} if len(names) == 3 else {}
    return {"points": [row[:2] for row in cells], "columns": names[:2]} | labels
