"""`mlsteps export`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from mlsteps.core.errors import Refusal

_LINK = re.compile(r"https?://|(\S*/)?(play|embed)/[\w-]+/?([?#]|$)")


def command(
    source: Annotated[
        str, typer.Argument(metavar="SPEC.json|LINK", help="A spec's file, or a figure's address in quotes.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.html", help="The file to write.")],
    sweep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUES", help="Record several values behind a slider, as in k=2,3,4,5."),
    ] = None,
) -> None:
    """Write a figure as one HTML file that needs no server."""
    from mlsteps.export.figure import FigureFile, Sweep
    from mlsteps.links import Link, read_link
    from mlsteps.spec import parse_json

    if sweep and len(sweep) > 1:
        raise Refusal("sweep", "A file has one slider. Give --sweep once.")
    if _LINK.match(source):
        link = read_link(source)
    elif output.exists() and output.samefile(source):
        raise Refusal("output", "This would overwrite the spec. Choose another name, such as figure.html.")
    else:
        link = Link(parse_json(Path(source).read_text("utf-8-sig", "replace")), None, None, {})
    swept = Sweep.typed(link.spec, sweep[0]) if sweep else None
    file = FigureFile(link.spec, step=link.step, options=link.options, sweep=swept)
    size = output.write_bytes(file.html().encode())
    print(f"Wrote {output} ({size / 1000:,.0f} KB)")
