"""What a notebook needs before it can show the simulator."""

import builtins
from base64 import b64encode

import panel as pn

from logisim.ui import web


def load_scripts() -> None:
    """Put scripts and fonts into the cell's output, so that no other host is asked for them.

    Each call does so, because the output of the last one may have been cleared since.
    """
    if not hasattr(builtins, "__IPYTHON__"):
        return
    from IPython.display import display_html

    pn.extension(inline=True)
    faces = "".join(map(_font_face, web.FONTS))
    display_html(f"<style data-logisim-fonts>{faces}</style>", raw=True)


def _font_face(family: str) -> str:
    file, weights = web.FONTS[family]
    content = b64encode(file.read_bytes()).decode()
    source = f"url(data:font/woff2;base64,{content})"
    return f'@font-face {{ font-family: "{family}"; font-weight: {weights}; src: {source}; }}'
