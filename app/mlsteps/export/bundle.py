"""The modules that a page can reach, gathered for an import map. `static/js/export/unpack.js` makes it."""

import posixpath
import re

from mlsteps.assets import STATIC

# A module with no address has nothing to be relative to, so each gets a name that the map knows.
PREFIX = "mlsteps/"

# A JSDoc comment is matched only to be passed over: the imports in it are of types.
_IMPORT = re.compile(
    r"""/\*\*.*?\*/ | (?P<lead> \b(?:from|import) \s* \(? \s* ["`] ) (?P<path> \.\.?/[^"`]* )""",
    re.DOTALL | re.VERBOSE,
)
_BLANK = re.compile(r"\$\{.*?\}")


def bundle(entry: str) -> dict[str, str]:
    """The text of `entry` (a path under `static/`) and of all that it may import, at once or later, by name.

    An import with a blank, such as `../addons/${name}.js`, brings every file that fits.
    """
    texts: dict[str, str] = {}
    waiting = [entry]
    while waiting:
        if PREFIX + (path := waiting.pop()) not in texts:
            texts[PREFIX + path], imported = _renamed(path)
            waiting += imported
    return texts


def _renamed(path: str) -> tuple[str, list[str]]:
    """A module's text with names in place of relative addresses, and the files that they stand for."""
    imported: list[str] = []

    def rename(match: re.Match[str]) -> str:
        if not match["path"]:
            return match[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), match["path"]))
        files = sorted(STATIC.glob(_BLANK.sub("*", target)))
        imported.extend(file.relative_to(STATIC).as_posix() for file in files)
        return match["lead"] + PREFIX + target

    return _IMPORT.sub(rename, (STATIC / path).read_text("utf-8")), imported
