"""Where the page's files are, and which of them belong together."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_PACKAGE = Path(__file__).resolve().parent
# An installed package holds these folders; in a checkout they lie beside `app/`.
_ROOT = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1]
STATIC = _ROOT / "static"

templates = Environment(
    loader=FileSystemLoader(_ROOT / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
)
templates.policies["json.dumps_kwargs"] = {"sort_keys": False}  # settings keep their order

_IMPORT = re.compile(r'^(?:(?:import|export)\b[^;"]*?\bfrom|import) "(\.[^"]+)";', re.MULTILINE)


@cache
def stylesheet() -> str:
    """Every file in `css/` as one sheet. Cascade layers, not their order, decide which rule wins."""
    sheets = sorted((STATIC / "css").glob("*.css"))
    return "@layer base, parts, features;\n" + "".join(sheet.read_text("utf-8") for sheet in sheets)


@cache
def modules(entry: str) -> list[str]:
    """A module and all that it imports at once, as paths under `static/`."""
    found = [STATIC / entry]
    for module in found:
        for name in _IMPORT.findall(module.read_text("utf-8")):
            if (path := (module.parent / name).resolve()) not in found:
                found.append(path)
    return [path.relative_to(STATIC).as_posix() for path in found]


@cache
def extras() -> dict[str, list[str]]:
    """The modules that are installed after the first picture: `addons` in any figure, `features` in the full page."""
    return {
        kind: sorted(path.stem for path in (STATIC / "js" / kind).glob("*.js"))
        for kind in ("addons", "features")
    }
