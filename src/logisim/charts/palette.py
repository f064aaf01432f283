"""One meaning for each colour. `web/styles/base.css` repeats those that text shares."""

INK = "#1c2030"
MUTED = "#565e73"
GRID = "#e7eaf0"
PAPER = "#ffffff"

YES = "#0a6ab6"
NO = "#c04a06"
FITTED = "#5b2bb5"
TRUE = INK
THRESHOLD = "#ffd21f"
THRESHOLD_INK = "#7d6400"
STRAIGHT_LINE = "#0b7a68"
IMPOSSIBLE = "#c2185b"

FONT = "Inter, system-ui, sans-serif"
