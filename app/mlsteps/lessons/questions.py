"""Reads a block marked `question`: what is asked, the choices, then the reason."""

import re
from dataclasses import dataclass, field

from mlsteps.lessons.faults import Misread

_CHOICE = re.compile(r"[-*+] \[([ xX]?)\]\s+(\S.*)")


@dataclass
class Passage:
    """Markdown, and the line of the block on which it begins."""

    line: int
    rows: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.rows).rstrip()


@dataclass
class Choice:
    words: Passage
    right: bool
    reply: Passage  # for someone who chooses it


@dataclass
class Question:
    prompt: Passage
    choices: list[Choice]
    reason: Passage


def read_question(text: str) -> Question:
    prompt = Passage(1)
    choices: list[Choice] = []
    reason: Passage | None = None
    for number, row in enumerate(text.split("\n"), 1):
        if choice := _CHOICE.fullmatch(row):
            if reason:
                raise Misread(reason.line, "This line parts the choices. Indent it, or put it after them.")
            choices.append(Choice(Passage(number, [choice[2]]), choice[1] in ("x", "X"), Passage(number + 1)))
        elif not choices:
            prompt.rows.append(row)
        elif reason is None and not row[:1].strip():
            choices[-1].reply.rows.append(row.strip())
        else:
            reason = reason or Passage(number)
            reason.rows.append(row)
    if not prompt.text:
        raise Misread(0, "Begin with the question itself, above its choices.")
    if len(choices) < 2:
        raise Misread(1, "Give at least two choices, as `- [ ] a wrong one` and `- [x] the right one`.")
    if sum(choice.right for choice in choices) != 1:
        raise Misread(choices[0].words.line, "Mark exactly one choice as right, with `[x]`.")
    return Question(prompt, choices, reason or Passage(1))
