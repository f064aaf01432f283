"""Where a session runs. No other package imports Panel, Bokeh or Tornado."""
