"""Bokeh plots: each is built once, and paints itself into a frame."""
