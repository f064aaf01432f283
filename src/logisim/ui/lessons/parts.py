"""The parts of the page that a step can show, and the style that takes the others away."""

from collections.abc import Collection
from functools import lru_cache

from logisim.state.settings import HIDEABLE, Layers


def _input(key: str) -> str:
    return f'[data-key="{key}"]'


# Single controls out of a view's "options".
WIDGETS = {
    **{key: _input(key) for key in Layers.param if key != "name"},
    **{key: _input(key) for key in ("probe", "step", "cost_fp", "cost_fn")},
    **{key: _input(key) for key in ("roc_plot", "pile_plot", "check_on")},
    "guess": f"{_input('guess0')},{_input('guess1')}",
    "newton": '[data-action="step"]',
    "draws": '[data-action^="draw_"]',
}
READOUTS = {
    "note": ".note:not(:has(.awkward))",
    "figures": ".rates,.scales dl,.confusion,.scores,.comparison",
    "neuron": ".neuron",
    "numbers": '[data-control="numbers"]',
}
PARTS = (*HIDEABLE, *WIDGETS, *(key for key in READOUTS if key not in HIDEABLE))

# A dot in a plot can be dragged only while its keyboard twin is on show.
_HANDLES = {
    "threshold": ("curve", "roc"),
    "probe": ("odds",),
    "guess": ("fitting",),
}


@lru_cache(maxsize=64)
def style(now: frozenset[str], later: frozenset[str], view: str) -> str:
    """Readouts that come `later` keep their room, so that the plots do not jump."""
    widgets = [selector for key, selector in WIDGETS.items() if key in now]
    staying = now | {view} | READOUTS.keys() | ({"options"} if widgets else set())
    gone = [f'[data-control="{key}"]' for key in HIDEABLE if key not in staying]
    gone += [selector for key, selector in READOUTS.items() if key not in now | later]
    if widgets and "options" not in now:
        kept = f":is({','.join(widgets)})"
        gone.append(
            '[data-control="options"] :is(h2,label,button,.switch)'
            f":not({kept},:has({kept}),h2:has(+ * {kept}),.switch label)"
        )
    if "data" not in now:
        gone.append('[data-slot="data_controls"] > :is(p,small)')  # the step tells its own story
    waiting = [selector for key, selector in READOUTS.items() if key in later - now]
    return (
        rule(gone, "display:none")
        + rule(waiting, "visibility:hidden")
        + rule(_still_handles(now, view), "pointer-events:none")
    )


def rule(selectors: Collection[str], declaration: str) -> str:
    return f"{','.join(selectors)}{{{declaration}!important}}" if selectors else ""


def _still_handles(shown: frozenset[str], view: str) -> list[str]:
    if "options" in shown:
        shown |= WIDGETS.keys()
    if not any(twin in shown and view in views for twin, views in _HANDLES.items()):
        return ["[data-handle]"]
    return [] if "step" in shown else ['[data-handle="step"]']
