"""Markdown as a lesson has it: CommonMark with tables and TeX, and no HTML."""

from collections.abc import Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors.index import anchors_plugin, slugify
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

# So that no heading takes an id that the page's own parts have.
SECTION = "on-"
MATHS = {"math_inline": "span", "math_inline_double": "span", "math_block": "div"}


def _maths(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """The page typesets it."""
    token = tokens[index]
    tag, kind = MATHS[token.type], "tex" if token.type == "math_inline" else "tex display"
    return f'<{tag} class="{kind}">{escape(token.content.strip())}</{tag}>'


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    parser.enable(["table", "strikethrough", "smartquotes"])
    # "From $5 to $10" is money.
    parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    parser.use(anchors_plugin, min_level=2, max_level=4, slug_func=lambda title: SECTION + slugify(title))
    parser.use(front_matter_plugin)
    for kind in MATHS:
        parser.add_render_rule(kind, _maths)
    return parser


PARSER = _parser()


def words_of(tokens: Sequence[Token] | None) -> str:
    """Inline tokens as plain text."""
    return "".join(" " if token.type.endswith("break") else token.content for token in tokens or ()).strip()
