"""Every use of a private or undocumented name in Panel or Bokeh. Each has a test."""

from pathlib import Path
from typing import Any, Final

from bokeh.document import Document
from bokeh.embed.bundle import extension_dirs

# For JSComponent._render_policy. By default a change of children redraws the whole component,
# which would take the keyboard's focus away at each change of view.
KEEP_PAGE_WHEN_CHILDREN_CHANGE: Final = "manual"


def answer_without_delay(document: Document) -> None:
    """Turn off Nagle's algorithm once the page connects.

    Bokeh writes a message as three frames, and the last two would wait 40 ms for the first to be
    acknowledged. It offers no public way to the socket.
    """

    def on_ready(_: object) -> None:
        context: Any = document.session_context
        for connection in context.session._subscribed_connections:
            connection._socket.set_nodelay(True)

    document.on_event("document_ready", on_ready)


def publish_folder(name: str, folder: Path) -> str:
    """Serve `folder`, and return its address relative to the page.

    This is the only way for an app to add static files under a plain `panel serve`.
    """
    extension_dirs[name] = folder
    return f"static/extensions/{name}"
