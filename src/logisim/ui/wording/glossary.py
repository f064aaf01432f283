"""One sentence for each term of art, shown on hover, focus or tap."""

import re

TERMS = {
    "odds": "The chance of a yes divided by the chance of a no: 80% is odds of 4.",
    "log-odds": "The natural logarithm of the odds: 0 at 50%, positive above and negative below.",
    "logit": "Another name for the log-odds of a chance.",
    "odds ratio": "What the odds are multiplied by when x goes up; 1 means no change.",
    "risk ratio": "What the chance itself is multiplied by, which depends on where you start.",
    "sigmoid": "The S-shaped function that turns any number into a chance between 0 and 1.",
    "50% point": "The x at which yes and no are equally likely.",
    "threshold": "The chance at or above which we predict a yes.",
    "roc curve": "The share of yeses caught against that of noes mistaken, at every threshold.",
    "auc": "The chance that a random yes is ranked above a random no; guessing scores 0.5.",
    "sensitivity": "Of the real yeses, the share that were predicted yes.",
    "specificity": "Of the real noes, the share that were predicted no.",
    "precision": "Of those predicted yes, the share that really were.",
    "accuracy": "The share of all predictions that were right.",
    "log-likelihood": "The log of the chance that a curve gives to the outcomes seen; higher wins.",
    "deviance": "Minus twice the log-likelihood, so lower means a closer fit.",
    "wald": "Wald’s 95% interval reaches 1.96 standard errors each way, in log-odds.",
    "profile interval": "An interval that follows the likelihood’s real shape.",
    "separated": "The yeses and noes do not overlap, so a steeper curve always fits better.",
    "firth’s": "A fit that is penalised for steepness, and so exists even for separated groups.",
    "coverage": "The share of intervals that hold the true value.",
    "bootstrap": "Imitating new samples by drawing your own rows again, with replacement.",
    "cross-validation": "Predicting each part of the data from a fit to the other parts.",
    "calibrated": "Of all the cases given a chance of about 70%, about 70% turn out to be yeses.",
    "standard errors": "How far a fitted number typically moves from sample to sample.",
    "brier": "The mean squared gap between the chance given and what happened; lower is better.",
    "mcfadden’s r²": "The share of the deviance that the predictors remove; not of variance.",
    "extrapolation": "Predicting outside the range of the data, where nothing checks the curve.",
    "confounding": "When something else drives both x and the outcome. It can fake a link, hide "
    "one or reverse it.",
    "interaction": "When the link between x and the outcome depends on another predictor.",
    "likelihood-ratio test": "Asks whether extra terms lower the deviance more than luck would.",
    "risk difference": "One group’s chance less another’s, in percentage points.",
    "95% interval": "Made to hold the true value in about 95 samples of 100. For a coefficient or "
    "odds ratio it is Wald’s, which reaches 1.96 standard errors each way in log-odds.",
    "delong": "DeLong’s 95% interval for the AUC, cut to lie between 0 and 1.",
    "log loss": "Minus the log-likelihood for each row, on average; lower is better.",
    "recall": "Another name for sensitivity: the share of real yeses that were predicted yes.",
    "f1": "The harmonic mean of precision and recall; 1 is perfect.",
    "penalty": "A charge for large coefficients (ridge), which smooths the fit.",
    "gradient descent": "Fitting by many small steps, each straight down the slope of the loss.",
}
_LONGEST_FIRST = "|".join(map(re.escape, sorted(TERMS, key=len, reverse=True)))
_TERM_OUTSIDE_TAGS = re.compile(rf"(?<![\w-])({_LONGEST_FIRST})(?![\w-])(?![^<]*>)", re.IGNORECASE)


def with_terms(html: str) -> str:
    """Marks the first use of each term."""
    seen = set()

    def mark(found: re.Match[str]) -> str:
        if (term := found[1].lower()) in seen or term not in TERMS:
            return found[1]
        seen.add(term)
        return f'<dfn tabindex="0" data-term="{term}">{found[1]}</dfn>'

    return _TERM_OUTSIDE_TAGS.sub(mark, html)
