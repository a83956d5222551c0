"""The lessons that a server has: a lecturer's own, then the built-in course."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock

from mlsteps.lessons.folder import stamp
from mlsteps.lessons.lesson import Lesson, title_of

COURSE = Path(__file__).parent / "course"
# Each worker is a process of its own, and learns the lecturer's folder from here.
FOLDER_VARIABLE = "MLSTEPS_LESSONS"


@dataclass(frozen=True)
class Entry:
    id: str
    path: Path
    built_in: bool

    @property
    def title(self) -> str:
        return _title(self.path, stamp(self.path))


@lru_cache(1024)
def _title(path: Path, _stamp: tuple[int, ...]) -> str:
    return title_of(path)


def lessons_in(folder: Path) -> list[Path]:
    """In the order that a person expects: week 2 before week 10."""

    def order(path: Path) -> list[str]:
        return [
            part.zfill(12) if part.isdigit() else part.casefold() for part in re.split(r"(\d+)", path.stem)
        ]

    found = (path for path in folder.glob("*") if path.suffix.lower() == ".md" and path.is_file())
    return sorted((path for path in found if not path.name.startswith((".", "_"))), key=order)


class Shelf:
    """Reads a lesson again when it, or a file that it uses, has changed."""

    def __init__(self, own: Path | None = None) -> None:
        self.own = own
        self._read: dict[Path, Lesson] = {}
        self._lock = Lock()

    def entries(self) -> dict[str, Entry]:
        found = (
            {path.stem: Entry(path.stem, path, False) for path in lessons_in(self.own)} if self.own else {}
        )
        for path in lessons_in(COURSE):
            id = path.stem.partition("-")[2]  # the number before it gives the order
            found.setdefault(id, Entry(id, path, True))
        return found

    def lesson(self, entry: Entry) -> Lesson:
        with self._lock:  # when a hall arrives at once, one reads and the rest wait
            if entry.path not in self._read or self._read[entry.path].folder.changed():
                self._read[entry.path] = Lesson(entry.path)
            return self._read[entry.path]
