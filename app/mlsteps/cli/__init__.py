"""The command line. Each module here has a `command`, which takes the module's name."""

import os
import sys

import typer

from mlsteps.core.discovery import modules_in
from mlsteps.core.errors import Refusal


def _default(context: typer.Context) -> None:
    """Machine learning, one explained step at a time. On its own, serves and opens the browser."""
    if context.invoked_subcommand is None:
        from mlsteps.cli.serve import serve_and_open

        serve_and_open()


def main() -> None:
    # Our matrices are small: more threads only spin, and take the cores from other workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_default)
    for module in modules_in(__name__):
        app.command(module.__name__.rpartition(".")[2])(module.command)
    try:
        sys.exit(app(standalone_mode=False))
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except typer.TyperException as error:
        _fail(error.format_message())
    except Refusal as refusal:
        _fail(str(refusal))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _fail(message: str) -> None:
    print("mlsteps:", " ".join(message.split()), file=sys.stderr)
    sys.exit(2)
