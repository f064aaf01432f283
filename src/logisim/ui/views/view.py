"""What the page expects of a view."""

from collections.abc import Mapping
from typing import Any, ClassVar

from logisim.formatting.text import Caption
from logisim.results.analysis import Analysis
from logisim.state.setting import Setting
from logisim.state.state import Changes, State
from logisim.ui.charts.canvas import Canvas
from logisim.ui.commands import CommandError
from logisim.ui.frame import Frame


class View:
    """Its layout is the macros `body` and `controls` of the `template.html` in its folder."""

    title: ClassVar[str]
    uses_threshold: ClassVar[bool] = True
    settings: ClassVar[tuple[Setting[Any], ...]] = ()
    # The parts that a lesson can show one by one, and the link keys that each changes.
    controls: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    readouts: ClassVar[tuple[str, ...]] = ()  # its parts that only show, besides "figures"
    handles: ClassVar[Mapping[str, str]] = {}  # each draggable dot's keyboard twin, as a part
    figures: ClassVar[Mapping[str, str]] = {}  # by slot; an empty name is written by `paint`

    canvases: list[Canvas]

    def __init__(self, state: State) -> None:
        self.state = state
        self.hovered = False  # whether a pointer or the keyboard is on a plot

    @classmethod
    def idle_parts(cls, state: State) -> set[str]:
        """The controls that would change nothing here, and so are not shown."""
        return set() if cls.uses_threshold else {"threshold"}

    @property
    def analysis(self) -> Analysis:
        return self.state.analysis

    @property
    def withholds_fit(self) -> bool:
        """Whether the fit is hidden, so that a class can guess first."""
        return False

    def advance(self) -> int | None:
        """Catch up with the state and do one chunk of any long work. Runs before each `paint`.

        Returns the milliseconds after which the browser should ask it to go on, if it should.
        """
        return None

    def paint(self, frame: Frame) -> Caption:
        """Write the plots and slots into `frame`, and answer the view's question.

        It changes nothing else.
        """
        raise NotImplementedError

    def drag(self, handle: str, across: float, up: float) -> Changes:
        """The changes that move one of its `handles` to here, given as shares of its plot."""
        raise NotImplementedError

    def act(self, action: str) -> Changes:
        """The changes that one of its buttons asks for."""
        raise CommandError("unknown action")

    def go_on(self) -> Changes:
        """The changes to make when the wait that `advance` asked for is over."""
        return {}
