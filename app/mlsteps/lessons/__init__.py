"""Lessons: Markdown files with live figures. `docs/lessons.md` gives the format; `course/` is built in."""
