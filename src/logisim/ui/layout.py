"""The page's HTML around the plots: controls, a view's body and the open sheet."""

from logisim.data.datasets import DATASETS
from logisim.data.scenarios import SCENARIOS
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.formatting.rounding import round_step
from logisim.results.analysis import Analysis
from logisim.results.real_data import RealData
from logisim.state import settings
from logisim.state.state import State
from logisim.ui import web
from logisim.ui.chooser import Chooser
from logisim.ui.views.view import View
from logisim.ui.wording.all_statistics import statistics_sheet

PREVIEW_ROWS = 6
# Twenty round numbers to each power of ten, evenly spaced on a log scale.
_DECADE = (10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90)
N_STOPS = [stop * 10**power for power in range(4) for stop in _DECADE] + [100_000]


def shell() -> str:
    """The HTML that never changes."""
    return web.render("page", "shell", scenarios=SCENARIOS, datasets=DATASETS, views=settings.VIEWS)


def layout_inputs(state: State, view: View) -> object:
    """All that `layout` reads, so that it is rendered again only when this changes."""
    return state.source.real, state.sim.scenario, view, state.terms.squared, state.teaching.veiled


def layout(state: State, view: View) -> dict[str, str]:
    key, sample, real = state.display.view, state.analysis.sample, state.source.real
    scenario = SCENARIOS[state.sim.scenario]
    if real:
        data_controls = _column_controls(state, real)
    else:
        offer_square = state.terms.squared or bool(scenario.shape)
        data_controls = web.render("page", "sliders", state, scenario, N_STOPS, offer_square)
    plots = {canvas.name: canvas.plot.id for canvas in view.canvases}
    tick = round_step(sample.x_range[1] - sample.x_range[0], 100)  # a small step in x
    return {
        "data_controls": data_controls,
        "decision": web.render("page", "decision", sample.story),
        "view_controls": web.render(f"views/{key}/template", "controls", state, sample, tick),
        "view_body": web.render(f"views/{key}/template", "body", plots, sample),
    }


def sheet(state: State, analysis: Analysis, importer: Chooser) -> str:
    match state.display.sheet:
        case "statistics":
            numbers = statistics_sheet(analysis, state.sim.threshold)
            return web.render("sheets", "statistics", **numbers)
        case "formulas":
            return web.render("sheets", "formulas")
        case "data":
            preview = importer.sheet.preview(PREVIEW_ROWS) if importer.sheet else []
            return web.render("data", "sheet", importer, preview, PAGE_LIMITS)
    return ""


def _column_controls(state: State, real: RealData) -> str:
    """Offers only the columns that can do each job."""
    choice = real.choice
    free = [name for name in real.sheet.names if name not in (choice.outcome, choice.trials)]
    usable = {name: column for name in free if not (column := real.sheet.column(name)).problem}
    axes = {name for name, column in usable.items() if column.is_number or len(column.levels) == 2}
    adjusters = (usable.keys() | set(choice.predictors)) - {choice.predictors[0]}
    axes.add(choice.predictors[0])
    return web.render("data", "controls", state, real, axes, adjusters, real.can_bend)
