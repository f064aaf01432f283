"""What *Copy my results* hands over: the student's link, the numbers on show and their answers."""

from logisim.formatting.text import without_tags
from logisim.ui.commands import Browser, Results
from logisim.ui.frame import Frame
from logisim.ui.views.view import View
from logisim.ui.wording.headline import HEADLINE_FIGURES


def results_text(asked: Results, frame: Frame, view: View, browser: Browser) -> str:
    def text(slot: str) -> str:
        return without_tags(frame.html.get(slot, ""))

    shown = {part for part, visibility in frame.parts.items() if visibility == "shown"}
    figures = dict(view.figures) if "figures" in shown else {}
    figures |= HEADLINE_FIGURES if "numbers" in shown else {}
    numbers = [
        f"{name or text(f'{slot}_name')}: {text(slot)}"
        + (f" ({note})" if (note := text(f"{slot}_note")) else "")
        for slot, name in figures.items()
        if text(slot)
    ]
    paragraphs = [
        [asked.student and f"Name: {asked.student}", f"{browser.address}?{frame.link}"],
        [text("sentence"), text("note") if "note" in shown else ""],
        numbers,
        ["First answers", *asked.answers] if asked.answers else [],
    ]
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in paragraphs)))
