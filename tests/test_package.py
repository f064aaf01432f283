import pkgutil
import re
import subprocess
import sys
from collections import defaultdict
from importlib.metadata import packages_distributions

import logisim
from logisim.ui import web
from logisim.ui.charts import palette


def test_fitting_and_simulating_load_neither_panel_nor_bokeh():
    script = (
        "import sys, logisim, logisim.cli\n"
        "sample = logisim.Simulation().sample\n"
        "logisim.fit_logistic(sample.x, sample.y)\n"
        "print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "logisim.fit" in loaded
    assert not loaded & {"panel", "bokeh", "statsmodels", "sklearn"}


def test_no_module_shadows_another_under_panel_serve():
    """`panel serve` puts the package's own folder first on the path."""
    ours = {module.name for module in pkgutil.iter_modules(logisim.__path__)}
    assert "app" in ours
    assert ours & {*sys.stdlib_module_names, *packages_distributions()} == set()


def test_plots_and_text_use_the_same_colours():
    in_css = defaultdict(list)  # light, then dark
    for name, colour in re.findall(
        r"--([\w-]+): (#\w+);", (web.HERE / "styles/base.css").read_text()
    ):
        in_css[name.upper()].append(colour)
    in_css |= {"TRUE": in_css["INK"], "STRAIGHT_LINE": in_css["MUTED"]}
    colours = {name: c for name, c in vars(palette).items() if in_css[name]}
    assert {"YES", "NO", "FITTED", "TRUE", "THRESHOLD"} <= colours.keys()
    for name, colour in colours.items():
        assert in_css[name][0] == colour, name
        assert in_css[name][-1] == palette.ON_DARK.get(colour, colour), name
