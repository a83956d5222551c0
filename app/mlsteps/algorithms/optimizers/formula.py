"""Reads a typed formula into a tree. Nothing in it is ever run as code."""

import math
import re
from dataclasses import dataclass
from typing import NoReturn

from mlsteps.core import limits
from mlsteps.core.errors import Refusal

FUNCTIONS = ("sin", "cos", "tan", "tanh", "exp", "log", "sqrt", "abs")
CONSTANTS = {"pi": math.pi, "e": math.e}
LONGEST = 200
DEEPEST = 25

_SPELLINGS = {
    "**": "^",
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "÷": "/",
    "π": "pi",
    "ln": "log",
    "√": "sqrt",
}
_NAMES = "|".join(sorted((*FUNCTIONS, *CONSTANTS, "ln", "x", "y"), key=len, reverse=True))
_TOKEN = re.compile(
    rf"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|{_NAMES}|\*\*|\S", re.IGNORECASE | re.ASCII
)
_LEFT_SIDE = re.compile(r"\s*(?:z|f\s*(?:\([xy, ]*\))?)\s*=", re.IGNORECASE)
_SQUARES = {"²": 2.0, "³": 3.0, "⁴": 4.0}


@dataclass(frozen=True)
class Node:
    op: str  # "number", "x", "y", "neg", an operator or a function
    args: tuple["Node", ...] = ()
    value: float = 0.0


def parse(text: str) -> Node:
    if len(text) > LONGEST:
        raise Refusal("params.formula", f"A formula can have at most {LONGEST} characters. Shorten it.")
    parser = _Parser(text)
    tree = parser.sum()
    if parser.token == ")":
        parser.fail("This bracket was never opened")
    if parser.token:
        parser.unexpected()
    return tree


class _Parser:
    """Recursive descent. Writing two things side by side multiplies them."""

    def __init__(self, text: str) -> None:
        left = _LEFT_SIDE.match(text)
        found = _TOKEN.finditer(text, left.end() if left else 0)
        self.text = text
        self.tokens = [(_SPELLINGS.get(m[0].lower(), m[0].lower()), m.start()) for m in found if m[0].strip()]
        self.tokens.append(("", len(text)))
        self.place = self.depth = 0

    @property
    def token(self) -> str:
        return self.tokens[self.place][0]

    def take(self) -> str:
        self.place += 1
        return self.tokens[self.place - 1][0]

    def fail(self, cause: str, at: int | None = None) -> NoReturn:
        at = self.tokens[self.place][1] if at is None else at
        pointed = f"{self.text[max(0, at - 20) : at]}▸{self.text[at : at + 20]}"
        raise Refusal("params.formula", f"{cause}, at character {at + 1}: {pointed}")

    def unexpected(self) -> NoReturn:
        at = self.tokens[self.place][1]
        for word in re.finditer(r"[^\W\d]+", self.text):
            if word.start() <= at < word.end():
                known = ", ".join(("x", "y", *CONSTANTS, *FUNCTIONS))
                self.fail(f"“{word[0]}” is not one of {known}", word.start())
        self.fail(f"“{self.token}” cannot stand here" if self.token else "The formula stops short")

    def sum(self) -> Node:
        tree = self.product()
        while self.token in ("+", "-"):
            tree = Node(self.take(), (tree, self.product()))
        return tree

    def product(self) -> Node:
        tree = self.signed()
        while True:
            if self.token in ("*", "/"):
                tree = Node(self.take(), (tree, self.signed()))
            elif self.token in ("(", "x", "y", *CONSTANTS, *FUNCTIONS):
                if tree.op == "/" and self.tokens[self.place - 1][0] != ")":
                    self.fail("This could be above or below the fraction line: add brackets or a *")
                tree = Node("*", (tree, self.signed()))
            else:
                return tree

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > DEEPEST:
            self.fail(f"The formula is nested more than {DEEPEST} deep")
        if self.token in ("+", "-"):
            tree = Node("neg", (self.signed(),)) if self.take() == "-" else self.signed()
        else:
            tree = self.atom()
            if self.token in _SQUARES:
                tree = Node("^", (tree, Node("number", value=_SQUARES[self.take()])))
            elif self.token == "^":
                tree = Node(self.take(), (tree, self.signed()))
        self.depth -= 1
        return tree

    def atom(self) -> Node:
        token = self.token
        if token in ("x", "y"):
            return Node(self.take())
        if token in CONSTANTS:
            return Node("number", value=CONSTANTS[self.take()])
        if re.match(r"\.?[0-9]", token):
            if float(token) > limits.NUMBER:
                self.fail(f"Numbers can be at most {limits.NUMBER:g} in size")
            return Node("number", value=float(self.take()))
        if token in FUNCTIONS:
            self.take()
            if self.token != "(":
                self.fail(f"{token} needs brackets, as in {token}(x)")
            return Node(token, (self.atom(),))
        if token != "(":
            self.unexpected()
        opened = self.tokens[self.place][1]
        self.take()
        inside = self.sum()
        if not self.token:
            self.fail("This bracket is never closed", opened)
        if self.token != ")":
            self.unexpected()
        self.take()
        return inside
