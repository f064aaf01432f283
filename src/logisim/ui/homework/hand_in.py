"""A hand-in: a few plain lines, as the page writes them and the marker reads them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

MAX_NAME_LENGTH = 200
# Mail quotes lines with “>”, and editors make a list of lines that start with a number.
_LINE = re.compile(r"[\s>*•]*(homework|student|q?[0-9]{1,3})\s*[:：]\s*(.*)", re.IGNORECASE)
_JOINED_LINES = re.compile(r"\s+(?=student:|[0-9]{1,3}:(?:\s|$))", re.IGNORECASE)


@dataclass
class HandIn:
    source: str  # the file, and the row of a form
    homework: str = ""
    student: str = ""
    # By question: what follows its number, and any lines under that. It may be there twice.
    answers: dict[int, list[list[str]]] = field(default_factory=dict)
    problem: str = ""  # why nothing could be read


def tidy(text: str) -> str:
    """On one line, without the invisible marks that copying adds."""
    words = ("".join(filter(_is_visible, word)) for word in text.split())
    return " ".join(filter(None, words))


def write_hand_in(homework: str, student: str, answers: Mapping[int, str]) -> str:
    lines = {"homework": homework, "student": student, **{str(n): a for n, a in answers.items()}}
    return "".join(f"{name}: {tidy(value)}".rstrip() + "\n" for name, value in lines.items())


def read_hand_ins(text: str, source: str) -> list[HandIn]:
    """All that `text` holds. Other lines, such as a greeting, are passed over."""
    found: list[HandIn] = []
    answer: list[str] | None = None
    for line in _lines(text):
        if not (parts := _LINE.fullmatch(line)):
            if answer is not None and line:
                answer.append(line)
            else:
                answer = None
            continue
        name, value, answer = parts[1].lower(), parts[2], None
        if name in ("homework", "student"):
            if not found or (getattr(found[-1], name) and found[-1].answers):
                found.append(HandIn(source))
            setattr(found[-1], name, value[:MAX_NAME_LENGTH])
        elif found:
            answer = [value]
            found[-1].answers.setdefault(int(name.lstrip("q")), []).append(answer)
    return found


def _lines(text: str) -> Iterator[str]:
    """A form's box for a short answer turns line breaks into spaces."""
    for line in map(tidy, text.splitlines()):
        is_joined = line.lower().startswith("homework:") and " student:" in line.lower()
        yield from _JOINED_LINES.split(line) if is_joined else [line]


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs")
