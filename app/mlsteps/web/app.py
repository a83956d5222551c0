"""The application. It keeps nothing about a visitor."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from mlsteps.assets import STATIC
from mlsteps.core.discovery import modules_in
from mlsteps.web import refusals
from mlsteps.web.headers import Headers


def create_app() -> FastAPI:
    # Behind a proxy that strips a prefix, a redirect would go astray: all addresses are relative.
    app = FastAPI(
        title="mlsteps",
        version=version("mlsteps"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    for module in modules_in("mlsteps.web.routes"):
        app.include_router(module.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    refusals.install(app)
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.add_middleware(Headers)
    return app
