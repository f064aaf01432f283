"""A table of coefficients, laid out for a terminal or a notebook."""

import html
import math
from collections.abc import Callable, Sequence

from logisim.stats.logistic import Floats

Rows = Sequence[Sequence[str]]  # the first row is the header, and the first column the names


def _digits(value: float) -> str:
    return f"{value:z#.4g}".removesuffix(".")


def _exponential(power: float) -> str:
    return _digits(math.exp(power)) if abs(power) < 700 else f"e^{power:.0f}"


def coefficient_rows(
    terms: Sequence[str],
    coef: Floats,
    se: Floats,
    limits: Floats,
    kind: str,
    number: Callable[[float], str] = _digits,
    ratio: Callable[[float], str] = _exponential,
) -> Rows:
    rows = [["Term", "Estimate", "Std. error", f"95% {kind} interval", "Odds ratio"]]
    for term, name in enumerate(terms):
        interval = " to ".join(map(number, limits[term]))
        odds_ratio = ratio(coef[term]) if term else ""
        rows.append([name, number(coef[term]), number(se[term]), interval, odds_ratio])
    return rows


def estimate_rows(terms: Sequence[str], coef: Floats) -> Rows:
    """For a fit that has no standard errors."""
    return [["Term", "Estimate"], *zip(terms, map(_digits, coef), strict=True)]


def aligned(rows: Rows) -> str:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "   ".join([name.ljust(first), *map(str.rjust, cells, others, strict=True)]).rstrip()
        for name, *cells in rows
    )


def as_text(sentences: Sequence[str], rows: Rows) -> str:
    return "\n".join(sentences) + (f"\n\n{aligned(rows)}" if rows else "")


def as_html(sentences: Sequence[str], rows: Rows) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    text = f"<p>{'<br>'.join(map(html.escape, sentences))}</p>"
    if rows:
        body = "".join(line(row, "td") for row in rows[1:])
        text += f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
    # A notebook would otherwise typeset whatever lies between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{text}</div>'
