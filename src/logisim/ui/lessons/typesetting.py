"""A lesson's Markdown as HTML."""

import re

from markdown_it import MarkdownIt

_POWER = re.compile(r"\^([^\s^<>]+)\^")
_TIGHT_SPACE = re.compile(" (?=[−+×=] |°)|(?<= [−+×=]) ")
# Images are off because the page asks nothing of any other host.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


def inline(text: str) -> str:
    return _typeset(_MARKDOWN.renderInline(text))


def block(text: str) -> str:
    return _typeset(_MARKDOWN.render(text))


def _typeset(html: str) -> str:
    """Raises powers, and keeps a formula on one line."""
    return _TIGHT_SPACE.sub("\u00a0", _POWER.sub(r"<sup>\1</sup>", html))
