"""`mlsteps run`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from mlsteps.core import limits
from mlsteps.core.errors import Refusal, validated


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


def command(
    algorithm: str,
    file: Annotated[
        Path | None,
        typer.Argument(help="CSV, TSV, text, a workbook or a picture. Without one, the default preset."),
    ] = None,
    x: Annotated[str | None, _option("COL", "A column's name, or its number from 1.")] = None,
    y: Annotated[str | None, _option("COL", "Columns that are not given are chosen for you.")] = None,
    column: Annotated[list[str] | None, _option("COL", "A further column; repeat it for more.")] = None,
    label: Annotated[str | None, _option("COL", "The classes. '' for none.")] = None,
    sheet: Annotated[str | None, _option("NAME", "A workbook's sheet.")] = None,
    header: Annotated[int | None, _option("LINE", "The line with the names; 0 if none has.")] = None,
    separator: Annotated[str | None, _option("NAME", "comma, semicolon, tab, bar or spaces.")] = None,
    encoding: Annotated[str | None, _option("NAME", "Such as cp1251.")] = None,
    decimal: Annotated[str | None, _option("MARK", "point or comma, for numbers such as 1,234.")] = None,
    dates: Annotated[str | None, _option("ORDER", "day-first or month-first, for 03/04/2020.")] = None,
    time: Annotated[str, _option("SCALE", "Dates on an axis: elapsed or calendar.")] = "elapsed",
    settings: Annotated[list[str] | None, _option("NAME=VALUE", "A parameter.", "--set")] = None,
    seed: int = 0,
    result: Annotated[bool, typer.Option("--result", help="Print the end record alone.")] = False,
) -> None:
    """Print a run as JSON Lines, without scenes. Notes on how a file was read go to standard error."""
    from mlsteps.links import typed_params
    from mlsteps.runner import Runner

    given = dict(setting.partition("=")[::2] for setting in settings or [])
    spec: dict[str, Any] = {"algorithm": algorithm, "seed": seed, "params": typed_params(algorithm, given)}
    columns = [*([x, y] if x or y else []), *(column or [])]
    notes: list[str] = []
    if file is not None:
        options = {
            "sheet": sheet,
            "header": header,
            "separator": separator,
            "encoding": encoding,
            "decimal": decimal,
            "dates": dates,
            "time": time,
        }
        spec["data"], notes, uneven = _read(file, algorithm, columns, label, options)
    elif columns or label:
        raise Refusal("file", "Columns are chosen from a file. Give one after the algorithm.")
    runner = Runner(spec, scene=False, at="end" if result else None)
    if (
        file is not None
        and uneven
        and "standardize" not in given
        and runner.job.spec["params"].get("standardize") is False
    ):
        notes.append(f"{uneven} To give them an equal say, add --set standardize=true.")
    for note in notes:
        print("note:", note, file=sys.stderr)
    chunks = runner.chunks()
    for chunk in b"".join(chunks).splitlines(keepends=True)[-1:] if result else chunks:
        sys.stdout.buffer.write(chunk)
        sys.stdout.buffer.flush()


def _read(
    file: Path, algorithm: str, columns: list[str | None], label: str | None, options: dict[str, Any]
) -> tuple[dict[str, Any], list[str], str | None]:
    from mlsteps.data.source import PointSource
    from mlsteps.data.tables import Options, read_points
    from mlsteps.registry import algorithm_named

    needs = algorithm_named(algorithm)
    try:
        how = validated(Options, options, "")
        if not issubclass(needs.source, PointSource):
            if label:
                raise Refusal("--label", f"{needs.title} takes no classes. Leave it out.")
            reading = needs.source.from_path(file, columns, how.model_dump(exclude_defaults=True))
            return reading.data, list(reading.notes), None
        with file.open("rb") as stream:
            content = stream.read(limits.BODY_BYTES + 1)
        selection = read_points(content, needs, columns, label, how)
    except Refusal as refusal:
        if refusal.field in options:
            raise Refusal(f"--{refusal.field}", refusal.message) from None
        raise
    notes = selection.notes
    if not columns or None in columns or (label is None and selection.label):
        classes = f", with classes from {selection.label!r}" if selection.label else ""
        notes = [f"Using {', '.join(map(repr, selection.data['columns']))}{classes}.", *notes]
    return selection.data, notes, selection.uneven
