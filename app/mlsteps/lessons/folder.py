"""The one way in which a lesson reads a file."""

import codecs
import os
import re
from base64 import b64encode
from pathlib import Path, PureWindowsPath

from mlsteps.core import limits
from mlsteps.core.errors import Refusal, quoted

LESSON_BYTES = 2 * 2**20
_PICTURES = {
    ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".avif": "avif",
    ".svg": "svg+xml",
}  # fmt: skip


def stamp(path: Path) -> tuple[int, ...]:
    """Changes when the file does, and when it appears or goes."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Folder:
    """A lesson's folder, for one reading of it."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.stamps: dict[Path, tuple[int, ...]] = {}
        self._left = limits.BODY_BYTES

    def changed(self) -> bool:
        return any(stamp(path) != before for path, before in self.stamps.items())

    def read(self, name: str) -> bytes:
        # Windows' rules know both kinds of slash, and drives, so a lesson means the same everywhere.
        given = PureWindowsPath(name)
        outside = Refusal("file", f"{quoted(name)} is outside the lesson's folder. Copy it into the folder.")
        if given.anchor or ".." in given.parts:
            raise outside
        path = self.path.joinpath(*given.parts)
        self.stamps[path] = stamp(path)
        if not self.stamps[path] or not path.is_file():
            raise Refusal("file", f"There is no file {quoted(name)} in the lesson's folder.")
        if not Path(os.path.realpath(path)).is_relative_to(self.path):
            raise outside
        try:
            with path.open("rb") as file:
                content = file.read(self._left + 1)
        except OSError as error:
            raise Refusal("file", f"{quoted(name)} cannot be read: {error.strerror}.") from None
        if len(content) > self._left:
            most = limits.BODY_BYTES // 2**20
            raise Refusal("file", f"{quoted(name)} takes the lesson and its files past {most} MB. Use less.")
        self._left -= len(content)
        return content

    def text(self, name: str) -> str:
        content = self.read(name)
        if len(content) > LESSON_BYTES:
            raise Refusal("file", f"A lesson's text is at most {LESSON_BYTES // 2**20} MB. Split it in two.")
        wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
            try:
                text = content.decode(encoding)
            except UnicodeError:
                continue
            if "\0" not in text:
                return text
        raise Refusal("file", "This cannot be read as text. Save it as UTF-8.")

    def picture(self, name: str) -> str:
        """As a data address, which serves both a page and an exported file."""
        if re.match(r"https?:|//", name, re.IGNORECASE):
            raise Refusal("file", "Nothing is loaded from another site. Save the picture beside the lesson.")
        kind = _PICTURES.get(PureWindowsPath(name).suffix.lower())
        if kind is None:
            raise Refusal("file", f"{quoted(name)} is not a picture. Use one of: {', '.join(_PICTURES)}.")
        return f"data:image/{kind};base64,{b64encode(self.read(name)).decode()}"
