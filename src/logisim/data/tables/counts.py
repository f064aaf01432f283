"""Recognise columns that count individuals: frequencies, trials, and noes."""

import re
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from logisim.data.tables.column import Variable
from logisim.data.tables.identifiers import is_identifier, runs_in_order
from logisim.data.tables.labels import YES_AND_NO, words
from logisim.data.tables.sheet import Sheet

SMALL_TABLE = 30
MAX_ROWS, MAX_COLUMNS = 5000, 10  # of a frequency table whose counts have no telling name
_FREQUENCY = re.compile(r"freq|fweight|freq weight")
_COUNT = re.compile(
    r"(\w+ )?(counts?|freqs?|frequency|frequencies)|n|nn|nobs|tally|total|cases|#|number|num"
    r"|(n|no|num|number|count|#)( of)? \w+|anzahl|häufigkeit|effectifs?|frecuencia|aantal"
)
_WEIGHT = re.compile(r"weights?|wts?|w")
_SHARE = re.compile(r".*(%|percent|pct|prop|share).*")
_TRIALS = re.compile(r"((n|no|num|number) )?(trials|total|tested|exposed|attempts|at risk)|n")
_NOES = re.compile(r"((n|num|number) )?(noes|nos|failures?|fails?|failed|(not|non) ?\w+)")
_OPPOSITES = {
    *YES_AND_NO,
    *(("successes", "failures"), ("yeses", "noes"), ("pos", "neg"), ("cases", "controls")),
    *(("ncases", "ncontrols"), ("case", "control"), ("admitted", "rejected"), ("won", "lost")),
    *(("accepted", "rejected"), ("wins", "losses"), ("hits", "misses"), ("made", "missed")),
    *(("correct", "incorrect"), ("correct", "wrong"), ("right", "wrong"), ("agree", "disagree")),
    *(("sick", "healthy"), ("diseased", "healthy"), ("ill", "well"), ("cured", "ill")),
    *(
        (dead, alive)
        for dead in ("dead", "died", "killed", "deaths")
        for alive in ("alive", "survived", "survivors", "lived", "living")
    ),
}


def _plain(name: str) -> str:
    return " ".join(words(name))


def is_named_trials(name: str) -> bool:
    return bool(_TRIALS.fullmatch(_plain(name)))


def is_named_count(name: str) -> bool:
    return bool(_FREQUENCY.fullmatch(_plain(name)) or _COUNT.fullmatch(_plain(name)))


def is_named_noes(name: str) -> bool:
    return bool(_NOES.fullmatch(_plain(name)))


def are_opposites(yes: str, no: str) -> bool:
    """As “dead” and “alive” are, or “n_yes” and “n_no”, or “cured” and “uncured”."""
    shared = set(words(yes)) & set(words(no))
    one, other = ("".join(w for w in words(name) if w not in shared) for name in (yes, no))
    negations = (f"{prefix}{one}" for prefix in ("not", "non", "un", "no"))
    return (one, other) in _OPPOSITES or (other in negations and (one, other) != ("", "no"))


def find_frequency(sheet: Sheet, outcome: Variable, excluded: Collection[str]) -> str | None:
    """The column that seems to say how many individuals each row stands for.

    A name is not enough, since a “count” may be of blood cells. In a frequency table the other
    columns list each combination once, and most combinations come with more than one outcome.
    """
    is_small = sheet.rows <= MAX_ROWS
    names = [name for name in sheet.names if name != outcome.name]
    for name in sorted(names, key=is_named_count)[::-1]:
        if is_named_count(name):
            least_paired = 1 / 3
        elif is_small and _WEIGHT.fullmatch(_plain(name)):
            least_paired = 0.6
        elif is_small and len(names) <= MAX_COLUMNS and name in (names[0], names[-1]):
            least_paired = 0.8
        else:
            continue
        if name in excluded:
            continue
        counts = sheet.variable(name)
        if not counts.holds_counts or not (counts.values > 1).any():
            continue
        # A column called “number” may hold counts that all differ, but they will not run 1, 2, 3.
        if is_identifier(counts) and (not is_named_count(name) or runs_in_order(counts.values)):
            continue
        if _FREQUENCY.fullmatch(_plain(name)):
            return name
        others = [o for o in names if o != name and not _SHARE.fullmatch(_plain(o))]
        may_repeat = is_named_count(name) and sheet.rows <= SMALL_TABLE
        if _is_cross_table(sheet, others, outcome, least_paired, may_repeat):
            return name
    return None


def _is_cross_table(
    sheet: Sheet, names: list[str], outcome: Variable, least_paired: float, may_repeat: bool
) -> bool:
    def crossed(groups: NDArray[np.int64], column: Variable) -> NDArray[np.int64]:
        levels = np.unique(column.values, return_inverse=True)[1]
        return np.asarray(np.unique(groups * sheet.rows + levels, return_inverse=True)[1])

    groups = np.zeros(sheet.rows, dtype=np.int64)
    for column in map(sheet.variable, names):
        if not is_identifier(column):
            groups = crossed(groups, column)
            if np.mean(np.bincount(groups)[groups] > 1) < least_paired:
                return False
    return bool(groups.any() and (may_repeat or crossed(groups, outcome).max() + 1 == sheet.rows))
