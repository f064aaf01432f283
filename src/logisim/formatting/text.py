"""Sentences are plain strings with invisible marks, so that nothing in one can become HTML."""

import html
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

Role = Literal["plain", "yes", "no", "fit", "threshold", "yours"]
_MARKED = re.compile("\x02([a-z]+)\x03([^\x04]*)\x04")


class Noun(NamedTuple):
    one: str
    many: str

    def for_count(self, count: float) -> str:
        return self.one if count == 1 else self.many


class Caption(NamedTuple):
    """A view's answer to its question, and the small print under it."""

    sentence: str
    note: str = ""
    awkward: bool = False  # the note explains why the picture is unusual


def strong(text: str, role: Role = "plain") -> str:
    """Bold on the page, in the colour of its role."""
    return f"\x02{role}\x03{text}\x04"


def as_html(text: str) -> str:
    escaped = html.escape(text)
    return _MARKED.sub(r'<b class="\1">\2</b>', escaped) if "\x02" in text else escaped


def as_plain(text: str) -> str:
    return _MARKED.sub(r"\2", text)


def without_tags(markup: str) -> str:
    """The text of HTML that we wrote ourselves."""
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup.replace("<sup>", "^"))).split())


def counted(count: int, noun: Noun) -> str:
    return f"{count:,} {noun.for_count(count)}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, most: int = 30) -> str:
    """For a visitor's own words, which may be of any length and hold any character."""
    text = "".join(c if c.isprintable() else " " for c in text[: most + 1])
    return text if len(text) <= most else f"{text[: most - 1]}…"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
