"""What a notebook needs before it can show the simulator."""

import builtins

import panel as pn


def load_scripts() -> None:
    """Put Bokeh and Panel into the cell's output, so that no other host is asked for them."""
    if hasattr(builtins, "__IPYTHON__"):
        pn.extension(inline=True)
