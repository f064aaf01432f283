"""The lines of a step that have the form `name: value`."""

import re
from urllib.parse import parse_qsl

from logisim.model import N_RANGE, SEEDS
from logisim.state.parsing import RefusedError, read_number
from logisim.ui.lessons.lesson import AskedNumber, Condition, LessonError, Step
from logisim.ui.lessons.quantities import NAMES
from logisim.ui.lessons.typesetting import inline
from logisim.ui.parts import PARTS

_SHARED_FIELDS = ("start", "given", "show", "pointer", "ask", "number")
FIELDS = (*_SHARED_FIELDS, "then", "try", "goal", "solution", "check")
MARKED_FIELDS = (*_SHARED_FIELDS, "solution", "check", "marks", "read")
SCENES = ("start", "then", "solution")
FIELD = re.compile(r"([a-z]+):(?:\s+(.*))?")
YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}
_SAMPLING_KEYS = {"seed": (0, SEEDS - 1), "subsample": N_RANGE}


def set_field(step: Step, name: str, value: str, line: int) -> None:
    """Raises `LessonError`."""
    if name in step.lines and name not in ("goal", "check"):
        raise LessonError(line, f"this step already has “{name}:”, on line {step.lines[name]}")
    step.lines[name] = line
    match name:
        case "start" | "then" | "solution":
            add_to_scene(step, name, value, line)
        case "ask":
            step.question = inline(value)
        case "pointer":
            step.pointer = value
        case "try":
            step.task = inline(value)
        case "given" | "show":
            setattr(step, name, tuple(value.split()))
            if unknown := [part for part in value.split() if part not in PARTS]:
                raise LessonError(line, f"“{unknown[0]}” is not one of {', '.join(PARTS)}")
        case "number":
            quantity, (margin,) = _name_and_numbers(value, 1, "NAME MARGIN", line)
            step.number = AskedNumber(quantity, abs(margin))
        case "goal" | "check":
            quantity, (low, high) = _name_and_numbers(value, 2, "NAME MINIMUM MAXIMUM", line)
            conditions = step.goals if name == "goal" else step.checks
            conditions.append(Condition(quantity, low, high, line))
        case "marks":
            if not re.fullmatch("[0-9]{1,3}", value):
                raise LessonError(line, "“marks:” takes a whole number, from 0 to 999")
            step.marks = int(value)
        case "read":
            if value.lower() not in YES_OR_NO:
                raise LessonError(line, "“read:” takes yes or no")
            step.read_off = YES_OR_NO[value.lower()]


def add_to_scene(step: Step, scene: str, value: str, line: int) -> None:
    query = "&".join(value.split())
    setattr(step, scene, f"{getattr(step, scene)}&{query}".strip("&"))
    step.lines |= {f"{scene} {key}": line for key, _ in parse_qsl(query, keep_blank_values=True)}


def take_sampling_keys(step: Step) -> None:
    """In a marked step these two say how a student's sample is drawn, and are not the scene's."""
    scene = []
    for pair in step.start.split("&"):
        key, _, value = pair.partition("=")
        if key not in _SAMPLING_KEYS:
            scene.append(pair)
            continue
        try:
            setattr(step, key, read_number(value, _SAMPLING_KEYS[key], whole=True))
        except RefusedError as refusal:
            raise LessonError(step.lines[f"start {key}"], f"{pair}: {refusal}") from None
    step.start = "&".join(scene)


def known_quantity(name: str, line: int) -> str:
    if name not in NAMES:
        raise LessonError(line, f"there is no quantity called “{name}”")
    return name


def _name_and_numbers(text: str, count: int, form: str, line: int) -> tuple[str, list[float]]:
    name, *words = text.replace("−", "-").split() or [""]
    if len(words) != count or not all(re.fullmatch(r"-?\d*\.?\d+", word) for word in words):
        raise LessonError(line, f"expected {form}")
    return known_quantity(name, line), [float(word) for word in words]
