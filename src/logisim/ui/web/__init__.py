"""The page's HTML, CSS, JavaScript and fonts."""

import json
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from logisim.ui.wording.glossary import with_terms

HERE = Path(__file__).parent
FONT_FOLDER = HERE / "fonts"
FONTS = {  # each family's file and weights
    "Inter": (FONT_FOLDER / "inter.woff2", "400 700"),
    "STIX Two Math": (FONT_FOLDER / "stix-two-math.woff2", "400"),
}

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([HERE / "templates", HERE.parent]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["with_terms"] = lambda text: Markup(with_terms(str(escape(text))))


def render(template: str, macro: str, *values: Any, **named: Any) -> str:
    """The HTML that one macro of `templates/<template>.html` makes."""
    return str(getattr(_TEMPLATES.get_template(f"{template}.html").module, macro)(*values, **named))


def component_script() -> str:
    return joined_files("loader.js").replace("SCRIPTS", json.dumps(joined_files("scripts/*.js")))


def joined_files(pattern: str) -> str:
    """One text for the browser, because a notebook has no server to fetch the parts from."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(HERE.glob(pattern)))
