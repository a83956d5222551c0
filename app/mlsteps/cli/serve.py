"""`mlsteps serve`, and `mlsteps` on its own."""

import os
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from mlsteps.core.errors import Refusal

_APP = "mlsteps.web.app:create_app"
_LOOPBACK = "127.0.0.1"


def command(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines connect.")] = _LOOPBACK,
    port: Annotated[int, typer.Option(min=0, max=65535, envvar="PORT")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Processes; one a core is plenty.")] = 1,
    lessons: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            exists=True,
            file_okay=False,
            envvar="MLSTEPS_LESSONS",
            help="Serve DIR/NAME.md at /lessons/NAME.",
        ),
    ] = None,
) -> None:
    """Serve the pages and the API."""
    import uvicorn

    with _listen(host, port) as trial:
        port = trial.getsockname()[1]
    address = _announce(host, port)
    if lessons:
        _offer(lessons, address)
    # No access log: an address can hold a visitor's data.
    uvicorn.run(_APP, factory=True, host=host, port=port, workers=workers, log_level="warning")


def serve_and_open() -> None:
    import uvicorn

    for port in range(8000, 8100):
        try:
            listener = _listen(_LOOPBACK, port)
            break
        except Refusal:
            continue
    else:
        raise Refusal("port", "Ports 8000 to 8099 are all taken. Choose one with `mlsteps serve --port`.")
    # The socket already listens, so the browser's request waits for the server and is not refused.
    threading.Thread(target=webbrowser.open, args=[_announce(_LOOPBACK, port)], daemon=True).start()
    uvicorn.Server(uvicorn.Config(_APP, factory=True, log_level="warning")).run([listener])


def _offer(folder: Path, address: str) -> None:
    """Tells the workers of the folder, and the lecturer of each lesson's address and faults."""
    from mlsteps.lessons.lesson import Lesson
    from mlsteps.lessons.shelf import FOLDER_VARIABLE, lessons_in

    os.environ[FOLDER_VARIABLE] = str(folder.resolve())
    if not (files := lessons_in(folder)):
        print(f"{folder} has no .md file yet. One saved there is served at once.", file=sys.stderr)
    for file in files:
        print(f"  {address}lessons/{quote(file.stem)}", flush=True)
        sys.stderr.write(Lesson(file).report())


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise Refusal("port", f"Cannot listen on {host}:{port}: {error.strerror}. Choose another.") from None


def _announce(host: str, port: int) -> str:
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
    print(f"mlsteps is at {address} (Ctrl+C stops it)", flush=True)
    return address
