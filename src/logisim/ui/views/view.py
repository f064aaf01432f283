"""What the page expects of a view."""

from collections.abc import Mapping

from logisim.formatting.text import Caption
from logisim.results.analysis import Analysis
from logisim.state.state import State
from logisim.ui.charts.canvas import Canvas
from logisim.ui.frame import Frame


class View:
    """Its layout and controls are the macros `body` and `controls` in `templates/<key>.html`."""

    canvases: list[Canvas]

    def __init__(self, state: State) -> None:
        self.state = state
        self.reading = False  # whether a pointer or the keyboard is on a plot

    @property
    def analysis(self) -> Analysis:
        """The one on show, which the equation and headline numbers describe too."""
        return self.state.analysis

    def paint(self, frame: Frame) -> Caption:
        """Write the plots and slots into `frame`, and answer the view's question."""
        raise NotImplementedError

    def drag(self, handle: str, across: float, up: float) -> Mapping[str, object]:
        """The changes that move a handle to here, given as shares of its plot."""
        return {}

    def act(self, action: str, value: str) -> Mapping[str, object]:
        """The changes that one of its buttons, or `Frame.again`, asks for."""
        return {}
