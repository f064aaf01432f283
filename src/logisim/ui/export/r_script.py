"""An R script that reads the exported file and fits it again. It needs no package."""

import re
import unicodedata

from logisim.stats.model import Term, Variable
from logisim.ui.export.script import TOLERANCE, WRONG_DATA, Script, number_list
from logisim.ui.export.table import FILE_NAME, as_text

_RESERVED = {"if", "else", "repeat", "while", "function", "for", "next", "break", "in"}

_READ = """\
# Run this in the folder that holds {file}.
wrong_data <- "{wrong_data}"
lines <- sub("^\\ufeff", "", readLines("{file}", encoding = "UTF-8"))
file <- read.csv(text = lines, colClasses = "character", na.strings = NULL, check.names = FALSE)
if (!all(c({headings}) %in% names(file))) stop(wrong_data)
data <- data.frame(
{columns}
)
count <- {count}  # the individuals that each row stands for

# Check that these are the rows that logisim fitted, by their sums overall and among the yeses.
numbers <- data.matrix(data) * count
gaps <- cbind(colSums(numbers) - c({overall}),
              colSums(numbers * data$y) - c({among_yeses}))
if (!isTRUE(all(abs(gaps) <= {tolerance} * colSums(abs(numbers))))) stop(wrong_data)

model <- y ~ {formula}
cat("y is", {outcome}, "\\n")

"""

_GLM = """\
fit <- glm(model, family = binomial, data = data{weights})
print(summary(fit))
print(exp(cbind(odds_ratio = coef(fit), confint.default(fit))))  # with 95% Wald limits
"""

# From its usual start, glm can run away when the weights are large.
_WEIGHTS = ", weights = count, mustart = rep(0.5, nrow(data))"

_FIRTH = """\
# Firth's estimate maximises the log-likelihood plus half the log-determinant of the information.
x <- model.matrix(model, data)
at <- function(beta) {{
  eta <- drop(x %*% beta)
  p <- plogis(eta)
  parts <- qr(x * sqrt(count * p * plogis(-eta)), tol = 0)
  leverage <- rowSums(qr.Q(parts)^2)
  loglik <- sum(count * plogis((2 * data$y - 1) * eta, log.p = TRUE))
  list(
    height = loglik + sum(log(abs(diag(qr.R(parts))))),
    score = drop(crossprod(x, count * (data$y - p) + leverage * (0.5 - p))),
    root = qr.R(parts)
  )
}}
# There can be several peaks, so the climb starts at the highest that logisim found.
# For a model of your own, start from numeric(ncol(x)).
beta <- c({start})
names(beta) <- colnames(x)
for (iteration in 1:5000) {{
  here <- at(beta)
  step <- drop(chol2inv(here$root) %*% here$score)
  if (sum(step * here$score) < 1e-14) break
  while (!isTRUE(at(beta + step)$height >= here$height)) step <- step / 2
  if (all(beta + step == beta)) break
  beta <- beta + step
}}
fit <- list(coefficients = beta, se = sqrt(diag(chol2inv(here$root))))
print(cbind(estimate = coef(fit), std_error = fit$se, odds_ratio = exp(coef(fit))))
"""

_RIDGE = """\
# The ridge estimate minimises minus the log-likelihood, plus half of the penalty times the sum of
# the squared slopes. The terms are standardised first, so that their units make no difference.
x <- model.matrix(model, data)
share <- rep_len(count, nrow(x)) / sum(rep_len(count, nrow(x)))
centre <- c(0, colSums(x * share)[-1])
spread <- sqrt(colSums(sweep(x, 2, centre)^2 * share))
x <- scale(x, centre, spread)
penalty <- c(0, rep({ridge}, ncol(x) - 1))
loss <- function(beta) {{
  sum(penalty * beta^2) / 2 - sum(count * plogis((2 * data$y - 1) * x %*% beta, log.p = TRUE))
}}
beta <- setNames(numeric(ncol(x)), colnames(x))
for (iteration in 1:100) {{
  p <- plogis(drop(x %*% beta))
  score <- drop(crossprod(x, count * (data$y - p))) - penalty * beta
  step <- solve(crossprod(x, x * count * p * (1 - p)) + diag(penalty), score)
  if (sum(step * score) < 1e-18) break
  while (loss(beta + step) > loss(beta)) step <- step / 2
  beta <- beta + step
}}
beta <- beta / spread  # back in the data's units
beta[1] <- beta[1] - sum(beta * centre)
fit <- list(coefficients = beta)
print(cbind(estimate = coef(fit)))
"""


def r_code(script: Script) -> str:
    """Leaves the estimates in `coef(fit)`."""
    names, count = _names(list(script.headings)), script.count_heading
    columns = [
        f"  {names[predictor]} = {_column(heading, predictor.levels)},"
        + ("  # reference first" if predictor.levels else "")
        for predictor, heading in script.headings.items()
    ]
    overall, among_yeses = script.sums
    reading = _READ.format(
        file=FILE_NAME,
        wrong_data=WRONG_DATA,
        headings=", ".join(map(_string, script.needed_headings)),
        columns="\n".join([*columns, f"  y = {_column(script.outcome_heading)}"]),
        count=_column(count) if count else "1",
        overall=number_list(overall),
        among_yeses=number_list(among_yeses),
        tolerance=TOLERANCE,
        formula=" + ".join(_term(term, names) for term in script.model.terms),
        outcome=_string(script.outcome_heading),
    )
    reading += script.remark
    if script.model.ridge:
        return reading + _RIDGE.format(ridge=script.model.ridge)
    if script.fit.method == "firth" and script.fit.coef is not None:
        return reading + _FIRTH.format(start=number_list(script.fit.coef))
    return reading + _GLM.format(weights=_WEIGHTS if count else "")


def _column(heading: str, levels: tuple[str, ...] = ()) -> str:
    cells = f"file[[{_string(heading)}]]"
    if not levels:
        return f"as.numeric({cells})"
    return f"factor({cells}, levels = c({', '.join(_string(as_text(level)) for level in levels)}))"


def _term(term: Term, names: dict[Variable, str]) -> str:
    return ":".join(
        names[predictor] if power == 1 else f"I({names[predictor]}^{power})"
        for predictor, power in term.powers
    )


def _names(predictors: list[Variable]) -> dict[Variable, str]:
    """Names that a formula takes without quoting."""
    names: dict[Variable, str] = {}
    for predictor in predictors:
        plain = unicodedata.normalize("NFKD", predictor.name).encode("ascii", "ignore").decode()
        name = "_".join(re.findall("[a-z0-9]+", plain.lower()))[:40]
        if not name[:1].isalpha():
            name = f"x{name}"
        while name in (*names.values(), *_RESERVED, "y", "count"):
            name += "_"
        names[predictor] = name
    return names


def _string(text: str) -> str:
    """In ASCII, so that it means the same in every locale."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + re.sub("[^ -~]", lambda found: f"\\U{{{ord(found[0]):x}}}", escaped) + '"'
