"""Scripts that read the exported file and fit it again.

The user's words appear only inside escaped string literals, never in a comment or a formula.
"""

import re
import unicodedata

from logisim.data.tables.table import Table
from logisim.stats.regression import Method
from logisim.ui.export.table import FILE_NAME, as_text, header

_R_RESERVED = {"if", "else", "repeat", "while", "function", "for", "next", "break", "in"}

_R_GLM = """\
fit <- glm(model, family = binomial, data = data)
print(summary(fit))
print(exp(cbind(odds_ratio = coef(fit), confint.default(fit))))  # with 95% Wald limits
"""

_R_FIRTH = """\
# Firth's estimate maximises the log-likelihood plus half the log-determinant of the information.
x <- model.matrix(model, data)
at <- function(beta) {
  eta <- drop(x %*% beta)
  p <- plogis(eta)
  parts <- qr(x * sqrt(count * p * plogis(-eta)), tol = 0)
  leverage <- rowSums(qr.Q(parts)^2)
  list(
    height = sum(count * plogis((2 * data$y - 1) * eta, log.p = TRUE), log(abs(diag(qr.R(parts))))),
    score = drop(crossprod(x, count * (data$y - p) + leverage * (0.5 - p))),
    root = qr.R(parts)
  )
}
beta <- setNames(numeric(ncol(x)), colnames(x))
for (iteration in 1:5000) {
  here <- at(beta)
  step <- drop(chol2inv(here$root) %*% here$score)
  if (sum(step * here$score) < 1e-14) break
  while (!isTRUE(at(beta + step)$height >= here$height)) step <- step / 2
  if (all(beta + step == beta)) break
  beta <- beta + step
}
fit <- list(coefficients = beta, se = sqrt(diag(chol2inv(here$root))))
print(cbind(estimate = coef(fit), std_error = fit$se, odds_ratio = exp(coef(fit))))
"""

_PYTHON_FITS = {
    "ml": (
        "import numpy as np\nimport pandas as pd\nimport statsmodels.api as sm",
        "fit = sm.Logit(y, sm.add_constant(x)).fit(maxiter=100)\n"
        "print(fit.summary())\n"
        "print('Odds ratios', np.exp(fit.params).to_string(), sep='\\n')\n",
    ),
    "firth": (
        "import logisim\nimport pandas as pd",
        "fit = logisim.fit_logistic(x, y, method='firth')\nprint(fit)\n",
    ),
}


def r_code(table: Table, method: Method = "ml", squared: bool = False) -> str:
    """Leaves `coef(fit)` in the order of `table.terms`, with any square last."""
    _check_square(table, squared)
    names, counted = _r_names(table), table.weights is not None
    lines = [
        f"# Run this in the folder that holds {FILE_NAME}.",
        f'data <- read.csv("{FILE_NAME}", colClasses = "character", na.strings = NULL,',
        '                 check.names = FALSE, encoding = "UTF-8")',
        "data <- data.frame(",
    ]
    for place, (name, predictor) in enumerate(zip(names, table.predictors, strict=True), start=1):
        if predictor.levels:
            levels = ", ".join(_r_string(as_text(level)) for level in predictor.levels)
            lines.append(
                f"  {name} = factor(data[[{place}]], levels = c({levels})),  # reference first"
            )
        else:
            lines.append(f"  {name} = as.numeric(data[[{place}]]),")
    terms = [*names, *[f"I({names[0]}^2)"] * squared]
    lines += [
        *([f"  count = as.numeric(data[[{len(names) + 2}]]),"] if counted else []),
        f"  y = as.numeric(data[[{len(names) + 1}]])",
        ")",
        f"model <- y ~ {' + '.join(terms)}",
        f'cat("y is", {_r_string(header(table)[len(names)])}, "\\n")',
        "",
        f"count <- {'data$count' if counted else '1'}",
        _R_GLM.replace(
            "data = data",
            "data = data, weights = count, mustart = 0 * y + 0.5" if counted else "data = data",
        )
        if method == "ml"
        else _R_FIRTH,
    ]
    return "\n".join(lines)


def python_code(table: Table, method: Method = "ml", squared: bool = False) -> str:
    """Leaves `fit.params` (Firth: `fit.coef`) in the order of `table.terms`, any square last."""
    _check_square(table, squared)
    cells = [f"data[{name!r}]" for name in header(table)]
    *columns, outcome = cells[: len(table.predictors) + 1]
    terms = []
    for column, predictor in zip(columns, table.predictors, strict=True):
        if not predictor.levels:
            terms.append(f"    {predictor.name!r}: {column}.astype(float),")
        for term, level in zip(predictor.terms, predictor.levels[1:], strict=False):
            terms.append(f"    {term!r}: ({column} == {as_text(level)!r}).astype(float),")
    if squared:
        terms.append(f"    {table.terms[0] + ' squared'!r}: {columns[0]}.astype(float) ** 2,")
    if any(predictor.levels for predictor in table.predictors):
        terms.insert(0, "    # A category has a 0/1 column for each level but its reference.")
    imports, fit = _PYTHON_FITS[method]
    if table.weights is not None:
        count = f"{cells[-2]}.astype(int)"
        fit = fit.replace(
            "sm.Logit(y, sm.add_constant(x))",
            f"sm.GLM(y, sm.add_constant(x), sm.families.Binomial(), freq_weights={count})",
        ).replace("method='firth'", f"method='firth', weights={count}")
    lines = [
        f"# Run this in the folder that holds {FILE_NAME}.",
        imports,
        "",
        f"data = pd.read_csv({FILE_NAME!r}, dtype=str, keep_default_na=False)",
        f"y = {outcome}.astype(int)",
        "x = pd.DataFrame({",
        *terms,
        "})",
        "",
        fit,
    ]
    return "\n".join(lines)


def _check_square(table: Table, squared: bool) -> None:
    if squared and table.predictors[0].levels:
        raise ValueError("A categorical predictor has no square.")


def _r_names(table: Table) -> list[str]:
    """Names that a formula takes without quoting."""
    names: list[str] = []
    for predictor in table.predictors:
        plain = unicodedata.normalize("NFKD", predictor.name).encode("ascii", "ignore").decode()
        name = "_".join(re.findall("[a-z0-9]+", plain.lower()))[:40]
        if not name[:1].isalpha():
            name = f"x{name}"
        while name in (*names, *_R_RESERVED, "y", "count"):
            name += "_"
        names.append(name)
    return names


def _r_string(text: str) -> str:
    """In ASCII, so that it means the same in every locale."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + re.sub("[^ -~]", lambda found: f"\\U{{{ord(found[0]):x}}}", escaped) + '"'
