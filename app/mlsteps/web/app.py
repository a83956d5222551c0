"""The application. It stores nothing about a visitor."""

import gc
import sys
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from mlsteps.core.discovery import modules_in
from mlsteps.registry import describe_all
from mlsteps.web import refusals
from mlsteps.web.files import Files
from mlsteps.web.headers import Headers, PlainOnLoopback
from mlsteps.web.streams import Streams
from mlsteps.web.turns import Turns


def create_api() -> FastAPI:
    # Behind a proxy that strips a prefix, a redirect would go astray: all addresses are relative.
    app = FastAPI(
        title="mlsteps", version=version("mlsteps"), docs_url=None, redoc_url=None, redirect_slashes=False
    )
    for module in modules_in("mlsteps.web.routes"):
        app.include_router(module.router)
    app.state.turns = Turns()
    app.state.streams = Streams(app.state.turns)
    refusals.install(app)
    return app


def create_app() -> ASGIApp:
    """The whole server, for a process of its own."""
    app = Headers(Files(PlainOnLoopback(GZipMiddleware(create_api(), compresslevel=1))))
    describe_all()  # the first visitor should not wait for imports
    gc.freeze()  # nor anyone for the collector to look through them
    sys.setswitchinterval(0.0002)  # the event loop waits this long for a computing thread, at every turn
    return app
