"""Every use of a private name of Panel or Bokeh. tests/browser/test_panel.py covers each."""

from typing import Any

from bokeh.document import Document
from panel.io.resources import LOCAL_DIST


def send_without_delay(document: Document | None) -> None:
    """Bokeh writes a reply as three frames, and under Nagle's algorithm the later ones wait 40 ms.

    Only `panel serve --websocket-nodelay` turns that off; an app has no public way to its socket.
    """
    session: Any = getattr(document and document.session_context, "session", None)
    for connection in session._subscribed_connections if session else ():  # none in a notebook
        connection._socket.set_nodelay(True)


def keep_styles_local(document: Document) -> None:
    """Panel points its style sheets at a CDN unless this process also served the page's HTML."""
    document.template_variables["dist_url"] = LOCAL_DIST
