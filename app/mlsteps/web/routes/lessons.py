"""Lessons. These routes read files, so they are not `async`: each gets a thread."""

import os
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from mlsteps.assets import extras
from mlsteps.core.errors import unknown
from mlsteps.lessons.page import boot_of
from mlsteps.lessons.shelf import FOLDER_VARIABLE, Shelf
from mlsteps.web.page import not_found, page

router = APIRouter()


class Listed(BaseModel):
    id: str
    title: str
    built_in: bool


@cache
def shelf() -> Shelf:
    own = os.environ.get(FOLDER_VARIABLE)
    return Shelf(Path(own) if own else None)


@router.get("/api/lessons")
def lessons() -> list[Listed]:
    """The server's own lessons, then the built-in course in its order. Each is at `/lessons/{id}`."""
    entries = shelf().entries().values()
    return [Listed(id=entry.id, title=entry.title, built_in=entry.built_in) for entry in entries]


@router.get("/lessons/{name}", include_in_schema=False)
def lesson(request: Request, name: str) -> Response:
    entries = shelf().entries()
    # A link between lessons names a file, and a built-in lesson's file has its number too.
    files = {entry.path.stem: entry for entry in entries.values()}
    if (entry := entries.get(name) or files.get(name.removesuffix(".md"))) is None:
        return not_found(request, unknown("lesson", name, entries))
    series = [other for other in entries.values() if other.built_in == entry.built_in]
    place, found = series.index(entry), shelf().lesson(entry)
    return page(
        request,
        "lesson.html",
        "lesson",
        lesson=found,
        place=f"Lesson {place + 1} of {len(series)}" if len(series) > 1 else "",
        before=series[place - 1] if place else None,
        after=series[place + 1] if place + 1 < len(series) else None,
        boot=boot_of(found) | {"id": entry.id, "addons": extras()["addons"]},
    )
