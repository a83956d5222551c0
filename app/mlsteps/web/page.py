"""Renders a page, with addresses relative to it so that it works under any prefix."""

from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse

from mlsteps.assets import modules, templates


def page(
    request: Request, template: str, script: str | None, status: int = 200, **context: Any
) -> HTMLResponse:
    """`script` names the module in `js/pages/`. It finds the context's `boot` with `boot.js`."""
    root = "../" * (request.scope["path"].count("/") - 1) or "./"
    scripts = modules(f"js/pages/{script}.js") if script else []
    html = templates.get_template(template).render({"root": root, "scripts": scripts, "boot": {}} | context)
    return HTMLResponse(html, status)


def not_found(request: Request, message: str) -> HTMLResponse:
    return page(request, "missing.html", None, 404, message=message)
