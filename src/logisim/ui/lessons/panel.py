"""What the lesson panel shows of the step under way."""

from typing import Any

from logisim.state.settings import LESSON_ANSWER
from logisim.ui.lessons.lesson import letter
from logisim.ui.lessons.nudging import nudges
from logisim.ui.lessons.player import Player
from logisim.ui.lessons.quantities import filled


def lesson_panel(player: Player) -> dict[str, Any] | None:
    """Before the explanation, numbers are those of the step as it opened."""
    lesson, step = player.lesson, player.step
    if lesson is None or step is None:
        return None
    phase, rehearsal = player.phase, player.rehearsal(step)
    start, (answer, right) = rehearsal.start, player.verdict(step)
    reply = solution = explanation = ""
    if phase == "explain":
        now, chosen = player.facts(step), step.option(player.state[LESSON_ANSWER])
        reply = filled(chosen.reply, now) if chosen else ""
        explanation = filled(step.explanation, now, terms=True)
        if step.number:
            solution = step.number.quantity.text(rehearsal.end)
        elif step.options and not right:
            place = next(at for at, each in enumerate(step.options) if each.right)
            solution = filled(f"{step.options[place].text} ({letter(place)})", start)
    return {
        "position": player.position,
        "title": lesson.title,
        "number": player.number,
        "total": len(lesson.steps),
        "phase": phase,
        "heading": step.title,
        "intro": filled(step.intro, start, terms=True),
        "question": filled(step.question, start),
        "options": {letter(at): filled(each.text, start) for at, each in enumerate(step.options)},
        "unit": step.number.quantity.unit if step.number else "",
        "answer": filled(answer, start),
        "answered_here": player.answered_here,
        "task": filled(step.task, start, now=player.facts(step)) if phase == "try" else step.task,
        "nudges": nudges(step, player.state) if phase == "try" else [],
        "right": right,
        "reply": reply,
        "solution": solution,
        "explanation": explanation,
    }
