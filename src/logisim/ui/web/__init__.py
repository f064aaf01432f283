"""The page's HTML, CSS, JavaScript and fonts."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from logisim.ui.wording.glossary import with_terms

HERE = Path(__file__).parent
FONTS = {"Inter": ("inter.woff2", "400 700"), "STIX Two Math": ("stix-two-math.woff2", "400")}
# Later rules win, so a view's own come after the shared ones, and those for special cases last.
_STYLES = ("web/styles/[!w]*.css", "views/*/style.css", "*/style.css", "web/styles/when-*.css")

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


def styles() -> str:
    files = (path for pattern in _STYLES for path in sorted(HERE.parent.glob(pattern)))
    return "\n".join(path.read_text(encoding="utf-8") for path in files)


def font_faces() -> str:
    """With the fonts inside, because a notebook and an exported picture can fetch nothing."""
    return "\n".join(
        f'@font-face {{ font-family: "{family}"; font-weight: {weights}; src: url(data:font/woff2;'
        f"base64,{b64encode((HERE / 'fonts' / file).read_bytes()).decode()}); }}"
        for family, (file, weights) in FONTS.items()
    )


def scripts() -> dict[str, str]:
    """The page's ES modules, by file name. `page.js` is the one to start from."""
    return {path.name: path.read_text(encoding="utf-8") for path in HERE.glob("scripts/*.js")}
