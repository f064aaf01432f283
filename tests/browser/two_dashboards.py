"""A page of one's own, for `panel serve`: two dashboards on one simulation."""

import panel as pn

import logisim

pn.extension()
sim = logisim.Simulation(beta0=-4, beta1=1, n=200, threshold=0.5, seed=1)

steepen, spam = pn.widgets.Button(label="Steepen"), pn.widgets.Button(label="Spam")
steepen.on_click(lambda _: sim.param.update(beta1=5))
spam.on_click(lambda _: sim.param.update(scenario="spam"))
echo = pn.pane.Str(pn.bind("Python has n = {}".format, sim.param.n))

dashboards = logisim.dashboard(sim), logisim.dashboard(sim)
pn.Column(pn.Row(steepen, spam, echo), *dashboards, sizing_mode="stretch_width").servable()
