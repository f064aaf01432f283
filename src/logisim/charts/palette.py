"""One meaning for each colour. `web/styles/base.css` has the same ones, for text."""

INK = "#1c2030"
MUTED = "#565e73"
PAPER = "#ffffff"

YES = "#0a6ab6"
NO = "#c04a06"
FITTED = "#5b2bb5"
TRUE = INK
YOURS = "#0b7a68"
STRAIGHT_LINE = MUTED
IMPOSSIBLE = "#c2185b"

ON_DARK = {
    INK: "#e9ebf3",
    MUTED: "#a6aec2",
    PAPER: "#1b1e29",
    YES: "#62b3f5",
    NO: "#ff9a57",
    FITTED: "#b79cff",
    YOURS: "#45d0b6",
    IMPOSSIBLE: "#ff7aa8",
}
