"""The simulator as a careful Panel user would write it, for the benchmarks to compare with.

It has stock sliders, statsmodels and scikit-learn, and two figures that are updated in one hold.
"""

import numpy as np
import panel as pn
import statsmodels.api as sm
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure
from scipy.special import expit
from sklearn.metrics import roc_auc_score, roc_curve

pn.extension()
size = int(pn.state.session_args.get("n", [200])[0])
beta0 = pn.widgets.FloatSlider(label="True β₀", start=-10, end=10, step=0.05, value=0)
beta1 = pn.widgets.FloatSlider(label="True β₁", start=-10, end=10, step=0.05, value=1.5)
n = pn.widgets.IntSlider(label="n", start=10, end=5000, value=size)
summary = pn.pane.Markdown()

GRID = np.linspace(-4, 4, 121)
sources = {
    name: ColumnDataSource({"x": [], "y": []}, name=name)
    for name in ("dots", "true_curve", "fitted_curve", "roc")
}
curves = figure(width=560, height=420, x_range=(-4, 4), y_range=(-0.1, 1.1), tools="")
curves.scatter("x", "y", source=sources["dots"], alpha=0.5)
curves.line("x", "y", source=sources["true_curve"], line_dash="dashed", color="black")
curves.line("x", "y", source=sources["fitted_curve"], line_width=3)
roc = figure(width=420, height=420, x_range=(0, 1), y_range=(0, 1), tools="")
roc.line("x", "y", source=sources["roc"], line_width=3)


@pn.io.hold()
def redraw(*_: object) -> None:
    luck = np.random.default_rng(1)
    x = luck.normal(size=n.value)
    y = (luck.random(n.value) < expit(beta0.value + beta1.value * x)).astype(float)
    fit = sm.Logit(y, sm.add_constant(x)).fit(disp=0)
    chances = fit.predict()
    sources["dots"].data = {"x": x, "y": y}
    sources["true_curve"].data = {"x": GRID, "y": expit(beta0.value + beta1.value * GRID)}
    sources["fitted_curve"].data = {"x": GRID, "y": fit.predict(sm.add_constant(GRID))}
    sources["roc"].data = dict(zip("xy", roc_curve(y, chances), strict=False))
    summary.object = (
        f"β₀ {fit.params[0]:.2f}, β₁ {fit.params[1]:.2f}, AUC {roc_auc_score(y, chances):.2f}"
    )


pn.bind(redraw, beta0, beta1, n, watch=True)
redraw()
pn.Row(pn.Column(beta0, beta1, n, summary, width=280), curves, roc).servable()
