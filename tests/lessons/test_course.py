"""The built-in course: every figure runs, and every number in the prose is its run's."""

import re

import pytest

from mlsteps.lessons.checking import check
from mlsteps.lessons.lesson import Lesson
from mlsteps.lessons.shelf import COURSE, lessons_in

each_lesson = pytest.mark.parametrize("path", lessons_in(COURSE), ids=lambda path: path.stem)


@each_lesson
def test_every_figure_runs_and_every_quoted_number_is_tied_to_its_run(path):
    assert [str(fault) for fault in check(Lesson(path), strict=True)] == []


@each_lesson
def test_a_lesson_has_figures_things_to_try_and_three_questions(path):
    lesson = Lesson(path)
    assert re.fullmatch(r"\d\d-[a-z-]+\.md", path.name)
    assert lesson.figures
    assert lesson.questions >= 3
    assert "<strong>Try it.</strong>" in lesson.html
