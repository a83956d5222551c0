"""From a Markdown file to a page's HTML, its figures, the numbers that it quotes and its faults."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup

from mlsteps.assets import templates
from mlsteps.core.errors import Refusal
from mlsteps.lessons.faults import Fault, Misread
from mlsteps.lessons.figures import Figure, read_figure
from mlsteps.lessons.folder import Folder
from mlsteps.lessons.markdown import MATHS, PARSER, SECTION, words_of
from mlsteps.lessons.questions import Passage, read_question
from mlsteps.lessons.quotes import Loose, Quote, numbers_in, read_tie
from mlsteps.registry import describe

MOST_FIGURES = 100


class Lesson:
    """Never raises for what is in the file: a fault takes the place of the part that has it."""

    def __init__(self, path: Path) -> None:
        self.file = path.name
        self.folder = Folder(path.parent)
        self.figures: dict[str, Figure] = {}
        self.faults: list[Fault] = []
        self.quotes: list[Quote] = []
        self.loose: list[Loose] = []
        self.questions = 0
        self.variants: list[tuple[Figure, dict[str, Any]]] = []  # the runs of links that change a setting
        self._section = 0
        self._links: dict[str, Any] = {}  # Markdown's reference links, which captions and questions share
        self._parts: Any = templates.get_template("lesson-parts.html").module
        try:
            tokens = PARSER.parse(self.folder.text(path.name), self._links)
        except Refusal as refusal:
            tokens = [_html(self._fault(1, refusal.message))]
        self.title, tokens = _titled(tokens, path.stem)
        # Figures come first, because prose may quote one that is further down.
        blocks = {id(token): self._read_figure(token) for token in tokens if _marked(token) == "mlsteps"}
        self.html = self._render(tokens, 1, blocks)
        self.faults.sort()

    def report(self, faults: list[Fault] | None = None) -> str:
        """For the author's terminal: how each data file was read, then the faults."""
        notes = [
            Fault(self.file, figure.line, f"note: {note}")
            for figure in self.figures.values()
            for note in figure.notes
        ]
        return "".join(f"{row}\n" for row in (*notes, *(self.faults if faults is None else faults)))

    def _fault(self, line: int, message: str) -> Markup:
        self.faults.append(fault := Fault(self.file, line, message))
        return Markup(self._parts.fault(fault))

    def _read_figure(self, token: Token) -> Figure | Markup:
        line = _line(token, 1)
        try:
            if len(self.figures) == MOST_FIGURES:
                raise Misread(0, f"A lesson has at most {MOST_FIGURES} figures. Split it in two.")
            figure = read_figure(token.content, line, f"figure-{len(self.figures) + 1}", self.folder)
            if twin := self.figures.get(figure.name):
                raise Misread(0, f"The figure at line {twin.line} is also named {figure.name}. Rename one.")
        except Misread as error:
            return self._fault(line + error.line, str(error))
        self.figures[figure.name] = figure
        return figure

    def _render(self, tokens: list[Token], first: int, blocks: dict[int, Figure | Markup]) -> Markup:
        """`first` is the line of the file on which these tokens' text begins."""
        shown, line = [], first
        for token in tokens:
            line = _line(token, first) if token.map else line
            if token.type == "heading_open":
                self._section += 1
            if block := blocks.get(id(token)):
                token = _html(self._figure(block) if isinstance(block, Figure) else block)
            elif _marked(token) == "question":
                token = _html(self._question(token.content, line))
            elif token.type == "inline":
                token.children = self._inline(token.children or [], line)
            elif token.type == "math_block":
                self._note_numbers(token, line)
            elif style := token.attrs.pop("style", None):  # a table's alignment; the policy forbids styles
                token.attrs["class"] = str(style).removeprefix("text-align:")
            shown.append(token)
        return Markup(PARSER.renderer.render(shown, PARSER.options, {}))

    def _passage(self, text: str, first: int, inline: bool = False) -> Markup:
        return self._render((PARSER.parseInline if inline else PARSER.parse)(text, self._links), first, {})

    def _figure(self, figure: Figure) -> Markup:
        caption = self._passage(figure.caption, figure.caption_line, inline=True)
        number = list(self.figures).index(figure.name) + 1
        return Markup(
            self._parts.figure(figure, number, describe(figure.spec["algorithm"])["title"], caption)
        )

    def _question(self, text: str, line: int) -> Markup:
        try:
            question = read_question(text)
        except Misread as error:
            return self._fault(line + error.line, str(error))

        def shown(passage: Passage, inline: bool = False) -> Markup:
            return self._passage(passage.text, line + passage.line, inline)

        self.questions += 1
        # A link in a choice would take its click, and give away which number is the run's.
        choices = [
            (
                Markup(re.sub(r"</?a\b[^>]*>", "", shown(choice.words, True))),
                choice.right,
                shown(choice.reply),
            )
            for choice in question.choices
        ]
        return Markup(
            self._parts.question(self.questions, shown(question.prompt), choices, shown(question.reason))
        )

    def _inline(self, tokens: list[Token], line: int) -> list[Token]:
        shown: list[Token] = []
        opened: int | None = None
        for token in tokens:
            line += token.type.endswith("break")
            if token.type == "image":
                token = self._picture(token, line)
            if token.type == "link_open":
                opened = len(shown)
            shown.append(token)
            if token.type == "link_close" and opened is not None:
                shown[opened:], opened = self._link(shown[opened:], line), None
            elif opened is None:
                self._note_numbers(token, line)
        return shown

    def _picture(self, token: Token, line: int) -> Token:
        try:
            if not (source := unquote(str(token.attrs["src"]))).startswith("data:"):
                token.attrs["src"] = self.folder.picture(source)
        except Refusal as refusal:
            return _html(self._fault(line, refusal.message))
        return token

    def _link(self, tokens: list[Token], line: int) -> list[Token]:
        attributes, inner = tokens[0].attrs, tokens[1:-1]
        address = str(attributes["href"])
        try:
            tie = read_tie(address, self.figures)
        except Refusal as refusal:
            return [*inner, _html(self._fault(line, refusal.message))]
        if address == "#" or (tie and tie.value):
            self.quotes.append(Quote(line, self._section, words_of(inner), tie))
        else:
            for token in inner:
                self._note_numbers(token, line)
        if tie is None:
            attributes["href"] = _within_site(address)
            return inner if address == "#" else tokens
        other = tie.spec is not tie.figure.spec
        if tie.value and (not tie.reachable or (tie.step is None and not other)):
            return inner
        attributes |= {"href": f"#figure:{tie.figure.name}", "class": "tie", "data-figure": tie.figure.name}
        if tie.step is not None or other:
            attributes["data-step"] = "end" if tie.step is None else tie.step
        if other:
            attributes["data-variant"] = len(self.variants)
            self.variants.append((tie.figure, tie.spec))
        return tokens

    def _note_numbers(self, token: Token, line: int) -> None:
        if token.type in ("text", "code_inline", *MATHS):
            found = numbers_in(token.content)
            self.loose += [Loose(line, self._section, text, token.type in MATHS) for text in found]


def title_of(path: Path) -> str:
    """Without reading the lesson's figures, for a list."""
    try:
        return _titled(PARSER.parse(Folder(path.parent).text(path.name)), path.stem)[0]
    except Refusal:
        return path.stem


def _html(markup: str) -> Token:
    return Token("html_inline", "", 0, content=str(markup))


def _marked(token: Token) -> str | None:
    """What a fenced block is marked as. Quarto's and Pandoc's braces are allowed."""
    return token.info.strip(" {.}").lower() if token.type == "fence" else None


def _line(token: Token, first: int) -> int:
    return first + (token.map or [0])[0]


def _titled(tokens: list[Token], fallback: str) -> tuple[str, list[Token]]:
    """The title, and tokens that hold it as a heading."""
    for token, inline in pairwise(tokens):
        if token.tag == "h1" and (title := words_of(inline.children)):
            return title, tokens
    matter = tokens[0].content if tokens and tokens[0].type == "front_matter" else ""
    given = re.search(r"^title:(.+)", matter, re.MULTILINE)
    title = given[1].strip(" \"'") if given else fallback
    return title, [_html(Markup("<h1>{}</h1>").format(title)), *tokens]


def _within_site(address: str) -> str:
    """A lesson is served at `lessons/NAME`, under any prefix."""
    if address.startswith("#"):
        return f"#{SECTION}{address[1:].removeprefix(SECTION)}"
    if re.match(r"/(?!/)", address):
        return f"..{address}"
    return re.sub(r"^([^:?#]+)\.md(?=#|$)", r"\1", address)
