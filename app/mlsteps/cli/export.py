"""`mlsteps export`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from mlsteps.core.errors import Refusal

_LINK = re.compile(r"https?://|(\S*/)?(play|embed)/[\w-]+/?([?#]|$)")


def command(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SPEC.json|LINK|LESSON.md",
            help="A spec's file, a figure's address in quotes, or a lesson.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT.html",
            help="The file to write. For a lesson, NAME.html by default.",
        ),
    ] = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUES", help="Record several values behind a slider, as in k=2,3,4,5."),
    ] = None,
    quiz: Annotated[bool, typer.Option("--quiz", help="Stop and ask what happens next.")] = False,
) -> None:
    """Write a figure or a lesson as one HTML file that needs no server."""
    is_link = bool(_LINK.match(source))
    is_lesson = not is_link and source.lower().endswith(".md")
    if output is None and not is_lesson:
        raise Refusal("output", "Say which file to write, as in -o figure.html.")
    output = output or Path(f"{Path(source).stem}.html")
    if not is_link and output.exists() and output.samefile(source):
        kind = "lesson" if is_lesson else "spec"
        raise Refusal("output", f"This would overwrite the {kind}. Choose another name, such as figure.html.")
    if is_lesson and (sweep or quiz):
        raise Refusal(
            "sweep" if sweep else "quiz", "This is for one figure. A lesson's blocks have their own lines."
        )
    html = _lesson(Path(source)) if is_lesson else _figure(source, sweep, quiz)
    size = output.write_bytes(html.encode())
    print(f"Wrote {output} ({size / 1000:,.0f} KB)")


def _lesson(path: Path) -> str:
    from mlsteps.lessons.lesson import Lesson
    from mlsteps.lessons.page import exported

    path.stat()  # a missing file is no fault of a lesson
    lesson = Lesson(path)
    sys.stderr.write(lesson.report())
    if lesson.faults:
        raise typer.Exit(2)
    return exported(lesson)


def _figure(source: str, sweep: list[str] | None, quiz: bool) -> str:
    from mlsteps.export.figure import FigureFile, Sweep
    from mlsteps.links import read_link, read_spec
    from mlsteps.spec import parse_json

    if sweep and len(sweep) > 1:
        raise Refusal("sweep", "A file has one slider. Give --sweep once.")
    if _LINK.match(source):
        link = read_link(source)
    else:
        link = read_spec(parse_json(Path(source).read_text("utf-8-sig", "replace")))
    swept = Sweep.typed(link.spec, sweep[0]) if sweep else None
    file = FigureFile(
        link.spec,
        step=link.step,
        options=link.options | ({"quiz": "1"} if quiz else {}),
        sweep=swept,
        versus=link.versus,
    )
    return file.html()
