"""One meaning for each colour. `web/styles/base.css` has the same ones, for text."""

INK = "#1c2030"
MUTED = "#565e73"
PAPER = "#ffffff"

YES = "#0a6ab6"
NO = "#c04a06"
FITTED = "#5b2bb5"
TRUE = INK
STRAIGHT_LINE = "#0b7a68"
IMPOSSIBLE = "#c2185b"
