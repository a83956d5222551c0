"""An algorithm's own Python, ready to be shown: its words by kind, and the lines that make each step."""

import ast
import keyword
import tokenize
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from inspect import getsource
from io import StringIO
from itertools import groupby
from typing import Any

from mlsteps.core.discovery import names_in
from mlsteps.core.errors import Refusal, quoted

_PACKAGE = "mlsteps.algorithms"
_KINDS = {"COMMENT": "comment", "STRING": "string", "FSTRING_MIDDLE": "string", "NUMBER": "number"}


@cache
def listing(module: str) -> dict[str, Any]:
    """`lines` holds each line as [text, kind] pieces; `steps`, ranges of lines that each end in a `yield`."""
    package, _, name = module.rpartition(".")
    root, _, algorithm = package.rpartition(".")
    if not (root == _PACKAGE and algorithm in names_in(root) and name in names_in(package)):
        raise Refusal(
            "module", f"{quoted(module)} is not part of an algorithm. Give a step's `scene.source[0]`."
        )
    source = getsource(import_module(module))
    return {"path": f"{module.replace('.', '/')}.py", "lines": pieces(source), "steps": step_lines(source)}


def pieces(source: str) -> list[list[tuple[str, str]]]:
    lines = source.removesuffix("\n").split("\n")
    kinds = [[""] * len(line) for line in lines]
    before = ""
    for token in tokenize.generate_tokens(StringIO(source).readline):
        kind = _KINDS.get(tokenize.tok_name[token.type], "")
        if token.type == tokenize.NAME:
            named = before in ("def", "class")
            kind = "keyword" if keyword.iskeyword(token.string) else "name" if named else ""
        before = token.string
        (first, start), (last, end) = token.start, token.end
        for row in range(first, last + 1) if kind else ():
            left, right = start if row == first else 0, end if row == last else len(lines[row - 1])
            kinds[row - 1][left:right] = [kind] * (right - left)
    return [
        [("".join(letter for letter, _ in run), kind) for kind, run in groupby(letters, lambda pair: pair[1])]
        for letters in map(zip, lines, kinds)
    ]


def step_lines(source: str) -> list[tuple[int, int]]:
    """The first and last line of each step: a `yield`, and what leads up to it in its own block."""
    blocks = (
        getattr(node, part, None) for node in ast.walk(ast.parse(source)) for part in ("body", "orelse")
    )
    steps = (step for block in blocks if isinstance(block, list) for step in _steps_in(block))
    # A guarded yield is found twice, in its own block and in the one around it, which has more to show.
    return sorted({last: (first, last) for first, last in sorted(steps, reverse=True)}.values())


def _steps_in(block: list[ast.stmt]) -> Iterator[tuple[int, int]]:
    first = None
    for statement in block:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            continue  # a docstring
        first = first or statement.lineno
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(statement)):
            if _is_one_step(statement):
                yield first, statement.end_lineno or statement.lineno
            first = None


def _is_one_step(statement: ast.stmt) -> bool:
    """A plain statement, or an `if` that guards nothing but one."""
    if isinstance(statement, ast.If) and len(statement.body) == 1 and not statement.orelse:
        return _is_one_step(statement.body[0])
    return not hasattr(statement, "body")
