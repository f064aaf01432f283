"""A Python script that reads the exported file and fits it again. It does not need logisim."""

from collections import Counter

from logisim.ui.export.script import TOLERANCE, WRONG_DATA, Script, number_list
from logisim.ui.export.table import FILE_NAME, as_text, distinct

_READ = """\
# Run this in the folder that holds {file}, after: pip install {packages}
import numpy as np
import pandas as pd
{imports}
WRONG_DATA = "{wrong_data}"
file = pd.read_csv("{file}", dtype=str, keep_default_na=False)
if not set({headings}) <= set(file):
    raise SystemExit(WRONG_DATA)
data = pd.DataFrame({{
{columns}
}})
y = data[{outcome}]
count = {count}  # the individuals that each row stands for

# Check that these are the rows that logisim fitted, by their sums overall and among the yeses.
numbers = data.to_numpy(float).T * count
gaps = [numbers.sum(axis=1) - [{overall}],
        numbers @ y.to_numpy() - [{among_yeses}]]
if not (np.abs(gaps) <= {tolerance} * np.abs(numbers).sum(axis=1)).all():
    raise SystemExit(WRONG_DATA)

x = pd.DataFrame({{
{terms}
}}).astype(float)

"""

_NUMBERED_LEVELS = "    # Levels are numbered from 1, which is the reference."

_ML = """\
fit = {model}.fit(maxiter=100{options})
coef = fit.params
print(fit.summary())
print("Odds ratios", np.exp(coef).to_string(), sep="\\n")
"""

_FIRTH = """\
# Firth's estimate maximises the log-likelihood plus half the log-determinant of the information.
rows, yes = x.to_numpy(), y.to_numpy()


def at(beta):
    eta = rows @ beta
    log_p, log_q = -np.logaddexp(0, -eta), -np.logaddexp(0, eta)
    p, w = np.exp(log_p), count * np.exp(log_p + log_q)
    q, root = np.linalg.qr(rows * np.sqrt(w)[:, None])
    leverage = (q**2).sum(axis=1)
    height = count @ np.where(yes, log_p, log_q) + np.linalg.slogdet(root)[1]
    return height, rows.T @ (count * (yes - p) + leverage * (0.5 - p)), root


# There can be several peaks, so the climb starts at the highest that logisim found.
# For a model of your own, start from np.zeros(x.shape[1]).
beta = np.array([{start}], dtype=float)
for iteration in range(5000):
    height, score, root = at(beta)
    inverse = np.linalg.inv(root)
    step = inverse @ (inverse.T @ score)
    if step @ score < 1e-14:
        break
    while not at(beta + step)[0] >= height:
        step /= 2
    if (beta + step == beta).all():
        break
    beta = beta + step
coef, se = pd.Series(beta, x.columns), np.linalg.norm(inverse, axis=1)
print(pd.DataFrame({{"estimate": coef, "std_error": se, "odds_ratio": np.exp(coef)}}).to_string())
"""

_SCIKIT_LEARN = """\
# alpha is the ridge penalty, which is put on standardised terms. Older releases take C = 1 / alpha.
terms = x.drop(columns="intercept")
scaler = StandardScaler().fit(terms, sample_weight=count)
inputs = scaler.transform(terms)
{untangle}\
fit = LogisticRegression(alpha={ridge}, solver="newton-cholesky", tol=1e-13, max_iter=500)
fit.fit(inputs, y, sample_weight=count)

# The bias and the weights, back in the data's units.
weights = {weights} / scaler.scale_
coef = pd.Series([fit.intercept_[0] - weights @ scaler.mean_, *weights], x.columns)
print(coef.to_string())
print("Log loss", log_loss(y, fit.predict_proba(inputs), sample_weight=count))
"""

_UNTANGLE = """\
# High powers can be too alike for the solver. With no penalty, any mix of them gives the same fit.
inputs, mix = np.linalg.qr(inputs)
"""

_SCIKIT_LEARN_IMPORTS = """\
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler
"""


def python_code(script: Script, scikit_learn: bool = False) -> str:
    """Leaves the estimates in `coef`. A penalty needs scikit-learn; Firth's fit cannot use it."""
    packages, imports, fitting = _fitting(script, scikit_learn)
    columns = [_column(heading, predictor.levels) for predictor, heading in script.headings.items()]
    if any(predictor.levels for predictor in script.headings):
        columns.insert(0, _NUMBERED_LEVELS)
    count, (overall, among_yeses) = script.count_heading, script.sums
    reading = _READ.format(
        file=FILE_NAME,
        packages=packages,
        imports=imports,
        wrong_data=WRONG_DATA,
        headings=script.needed_headings,
        columns="\n".join([*columns, _column(script.outcome_heading)]),
        outcome=repr(script.outcome_heading),
        count=f"file[{count!r}].to_numpy(float)" if count else "np.ones(len(data))",
        overall=number_list(overall),
        among_yeses=number_list(among_yeses),
        tolerance=TOLERANCE,
        terms="\n".join(_terms(script)),
    )
    return reading + script.remark + fitting


def _fitting(script: Script, scikit_learn: bool) -> tuple[str, str, str]:
    """The packages to install, their imports, and the code that fits `y` to `x`."""
    if script.fit.method == "firth" and script.fit.coef is not None:
        return "pandas", "", _FIRTH.format(start=number_list(script.fit.coef))
    ridge = script.model.ridge
    is_tangled = not ridge and max(map(len, script.model.products)) > 2
    if scikit_learn or ridge:
        fitting = _SCIKIT_LEARN.format(
            ridge=ridge,
            untangle=_UNTANGLE if is_tangled else "",
            weights="np.linalg.solve(mix, fit.coef_[0])" if is_tangled else "fit.coef_[0]",
        )
        return "-U pandas scikit-learn", _SCIKIT_LEARN_IMPORTS, fitting
    model = "sm.Logit(y, x)"
    if script.count_heading or is_tangled:
        model = "sm.GLM(y, x, sm.families.Binomial(), freq_weights=count)"
    fitting = _ML.format(model=model, options=', wls_method="qr"' if is_tangled else "")
    return "pandas statsmodels", "import statsmodels.api as sm\n", fitting


def _column(heading: str, levels: tuple[str, ...] = ()) -> str:
    cells = f"file[{heading!r}]"
    numbers = {as_text(level): number for number, level in enumerate(levels, start=1)}
    if levels:
        return f"    {heading!r}: {cells}.map({numbers!r}),"
    return f"    {heading!r}: pd.to_numeric({cells}, errors='coerce').astype(float),"


def _terms(script: Script) -> list[str]:
    """A line for each column of the design matrix."""
    data: dict[int, str] = {}
    for predictor, heading in script.headings.items():
        first, cells = predictor.columns.start, f"data[{heading!r}]"
        dummies = [f"({cells} == {number})" for number in range(2, len(predictor.levels) + 1)]
        data.update(enumerate(dummies or [cells], start=first))
    products = [
        " * ".join(
            data[column] if power == 1 else f"{data[column]} ** {power}"
            for column, power in Counter(factors).items()
        )
        for factors in script.model.products
    ]
    names = distinct(["intercept", *script.model.names])
    return [f"    {name!r}: {value}," for name, value in zip(names, ["1", *products], strict=True)]
