"""One meaning for each colour. `web/styles/base.css` has the same ones, for text."""

INK = "#1c2030"
MUTED = "#565e73"
PAPER = "#ffffff"

YES = "#086fc2"
NO = "#b85006"
YES_TINT = "#0a84e8"  # for shading, which the darker colours would make muddy
NO_TINT = "#f57f17"
THRESHOLD = "#ffd21f"
THRESHOLD_EDGE = "#7d6400"
FITTED = "#4f21b0"
TRUE = INK
YOURS = "#00664a"
STRAIGHT_LINE = MUTED
IMPOSSIBLE = "#b7003c"

ON_DARK = {
    INK: "#e9ebf3",
    MUTED: "#a6aec2",
    PAPER: "#1b1e29",
    YES: "#86d3ff",
    NO: "#ffa657",
    FITTED: "#ae87ff",
    YOURS: "#3fb57d",
    IMPOSSIBLE: "#f7607f",
}
