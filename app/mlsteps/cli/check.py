"""`mlsteps check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from mlsteps.core.errors import Refusal
from mlsteps.core.words import count


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="LESSON.md|DIR...", exists=True)],
    strict: Annotated[bool, typer.Option("--strict", help="Also report numbers tied to no figure.")] = False,
) -> None:
    """Run a lesson's figures, check the numbers that it quotes, and report each fault with its line."""
    from mlsteps.lessons.checking import check
    from mlsteps.lessons.lesson import Lesson
    from mlsteps.lessons.shelf import lessons_in

    files = [file for path in paths for file in (lessons_in(path) if path.is_dir() else [path])]
    if not files:
        raise Refusal("lessons", "There is no .md file there.")
    faulty = False
    for file in files:
        faults = check(lesson := Lesson(file), strict)
        sys.stderr.write(lesson.report(faults))
        tied = sum(quote.tie is not None for quote in lesson.quotes)
        sizes = {"figure": len(lesson.figures), "question": lesson.questions, "tied number": tied}
        print(
            f"{lesson.file}: {', '.join(count(n, noun) for noun, n in (sizes | {'fault': len(faults)}).items())}"
        )
        faulty |= bool(faults)
    raise typer.Exit(int(faulty))
