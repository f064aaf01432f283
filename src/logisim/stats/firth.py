"""Firth's estimate (Firth 1993): the maximum of ℓ + ½ log det I.

The penalty falls without limit as the curve steepens, so this maximum exists under separation too
(Heinze and Schemper 2002).
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logisim.fit import Iterate, Likelihood, Point, irls_steps, solve
from logisim.stats.logistic import Floats, sigmoid
from logisim.stats.separation import typical_sizes

MAX_STARTS = 24
MIN_STARTS = 2
WORK_ALLOWED = 2_000_000  # starts × rows × terms²
SAME_HEIGHT = 1e-6
FEW_TERMS = 32  # the exact curvature costs rows × terms³, which is too much beyond this
PAIRED_ROWS = 400


class RowParts(NamedTuple):
    """What the penalty's derivatives are made of. All but `u` are (..., 1, rows)."""

    u: Floats  # (..., terms, rows): the columns, along axes on which I is the identity
    variance: Floats  # mu(1 − mu)
    w: Floats  # the variance, times the row's individuals
    tilt: Floats  # 1 − 2mu
    leverage: Floats


@dataclass(frozen=True)
class Penalised:
    """The penalised likelihood, in the form that `irls` climbs."""

    likelihood: Likelihood

    def __call__(self, coef: Floats) -> Point:
        plain = self.likelihood(coef)
        root, inverse_root, log_determinant = _square_root(plain.information)
        terms = coef.shape[-1]
        derivatives = self._exact if terms <= FEW_TERMS else self._approximate
        slope, bend = derivatives(coef, inverse_root)
        # The surface need not curve down everywhere. Where it curves up, Newton's step would
        # head for a saddle; taking the curvature's size sends it uphill.
        curvatures, axes = np.linalg.eigh(np.eye(terms) - bend)
        score = plain.score + (root @ slope)[..., 0]
        least: Floats | float = 1e-3
        if terms > FEW_TERMS:
            # Among many axes some are always nearly flat, and a long step along one would have
            # the whole step halved again and again. This keeps it to one standard error.
            least = np.abs(score[..., None, :] @ inverse_root.mT @ axes)[..., 0, :].clip(1e-3, 1.0)
        axes = root @ axes
        curvature = (axes * np.maximum(np.abs(curvatures), least)[..., None, :]) @ axes.mT
        return Point(coef, plain.loglik + log_determinant / 2, score, curvature)

    def height(self, coef: Floats) -> Floats:
        plain = self.likelihood(coef)
        height: Floats = plain.loglik + _square_root(plain.information)[2] / 2
        return height

    def pulled_in(self, coef: Floats) -> Floats:
        """One cautious step, which brings back the coefficients that separation has sent far out.

        Newton's step would overshoot from there. This one takes the curvature of a parabola that
        lies below the likelihood everywhere (Jaakkola and Jordan 2000).
        """
        plain, x = self.likelihood(coef), self.likelihood.x
        parts = self._parts(coef, _square_root(plain.information)[1], slice(None))
        far = np.abs(self.likelihood.log_odds(coef)) + 1e-8
        curvature = plain.information + (x * (parts.leverage * np.tanh(far / 2) / far / 2)) @ x.T
        return coef + solve(curvature, plain.score + x @ (parts.leverage * parts.tilt)[0] / 2)

    def _parts(self, coef: Floats, inverse_root: Floats, rows: slice) -> RowParts:
        eta = self.likelihood.log_odds(coef, rows)[..., None, :]
        mu, rest = sigmoid(eta), sigmoid(-eta)
        w = self.likelihood.counted(mu * rest, rows)
        u = inverse_root @ self.likelihood.x[..., rows]
        lengths = np.einsum("...tr,...tr->...r", u, u)[..., None, :]
        return RowParts(u, mu * rest, w, rest - mu, w * lengths)

    def _exact(self, coef: Floats, inverse_root: Floats) -> tuple[Floats, Floats]:
        """The penalty's first and second derivatives, along axes on which I is the identity."""
        terms = coef.shape[-1]
        slope = np.zeros((*coef.shape, 1))
        bend = np.zeros((*coef.shape, terms))
        skew = np.zeros((*coef.shape, terms, terms))  # how I changes with each coefficient
        for rows in self.likelihood.blocks():
            u, variance, w, tilt, leverage = self._parts(coef, inverse_root, rows)
            slope += u @ (leverage * tilt).mT / 2
            bend += (u * (leverage * (1 - 6 * variance))) @ u.mT / 2
            tilted = u * (w * tilt)
            for term in range(terms):
                skew[..., term, :, :] += (tilted * u[..., term, None, :]) @ u.mT
        flat = skew.reshape((*coef.shape, terms * terms))
        return slope, bend - flat @ flat.mT / 2

    def _approximate(self, coef: Floats, inverse_root: Floats) -> tuple[Floats, Floats]:
        """The same slope, and so the same maximum, at a cost of rows × terms².

        The second derivative is that of modified scoring, which gives a row of leverage h another
        h/2 yeses and h/2 noes, plus a term for each pair of rows. Only the pairs among the rows of
        highest leverage are summed, since the others add little.
        """
        u, variance, w, tilt, leverage = self._parts(coef, inverse_root, slice(None))
        slope = u @ (leverage * tilt).mT / 2
        highest = np.argsort(leverage)[..., -PAIRED_ROWS:]
        top_u, top_w, top_tilt = (np.take_along_axis(part, highest, -1) for part in (u, w, tilt))
        weighted, tilted = top_u * np.sqrt(top_w), top_u * top_tilt
        pairs = np.square(weighted.mT @ weighted)  # squared entries of the hat matrix
        of_pairs = (tilted * pairs.sum(axis=-2, keepdims=True) - tilted @ pairs) @ tilted.mT / 2
        u *= np.sqrt(leverage * variance)
        return slope, of_pairs - u @ u.mT


def highest_maximum(penalised: Penalised, path: Sequence[Floats]) -> Iterate:
    """The best of several climbs, because outliers can give the surface more than one peak.

    `path` holds the iterates of the plain fit, which run from a flat curve to a steep one.
    """
    starts = _starts(penalised, np.array(path))
    if starts.shape[1] <= FEW_TERMS:
        return _best_climb(irls_steps(penalised, starts))
    # Steps are now too costly for a climb that has finished to keep pace with one that has not.
    best: Iterate | None = None
    for start in starts[::-1]:
        to_beat = _rank(best) if best and best.settled else -np.inf
        climb = _best_climb(irls_steps(penalised, start[None], penalised.height), to_beat)
        best = climb if best is None else max(best, climb, key=lambda top: float(_rank(top)))
    assert best is not None
    return best


def _rank(climbs: Iterate) -> Floats:
    return np.add(climbs.point.loglik, SAME_HEIGHT * climbs.settled)


def _best_climb(steps: Iterable[Iterate], to_beat: Floats | float = -np.inf) -> Iterate:
    """`to_beat` is the height of a peak that is already known."""
    before: Floats | float = -np.inf
    for climbs in steps:
        heights, best = climbs.point.loglik, int(np.argmax(_rank(climbs)))
        # Where the curve is very steep, a climb can stall in rounding error and never settle.
        has_peak = climbs.settled[best] or heights[best] < to_beat
        if has_peak and (heights < before + SAME_HEIGHT).all():
            break
        before = heights
    point = Point(*(part[best] for part in climbs.point))
    return Iterate(point, climbs.step[best], climbs.settled[best])


def _starts(penalised: Penalised, path: Floats) -> Floats:
    likelihood = penalised.likelihood
    terms, rows = likelihood.x.shape
    count = min(max(WORK_ALLOWED // (rows * terms**2), MIN_STARTS), MAX_STARTS)
    # Peaks differ in steepness, so most starts form a ladder along the plain fit's path.
    rungs = np.unique(np.geomspace(1, len(path), max(count // 2, MIN_STARTS)).round())
    ladder = path[rungs.astype(int) - 1]
    if count == MIN_STARTS:
        ladder[-1] = penalised.pulled_in(ladder[-1])
    # The rest point every way, spread evenly by irrational strides.
    turns = np.arange(1, count - len(ladder) + 1)[:, None] * np.sqrt(np.arange(terms) + np.e)
    scattered = np.cos(2 * np.pi * turns) / typical_sizes(likelihood.x) / np.sqrt(terms)
    starts = np.concatenate([ladder, scattered])
    # Far out, so few rows keep any weight that the penalty is lost in rounding.
    heights = penalised.height(starts)
    n = likelihood.counted(np.ones(rows)).sum()
    usable: Floats = starts[heights >= heights[0] - 10 * (n + terms)]
    return usable


def _square_root(information: Floats) -> tuple[Floats, Floats, Floats]:
    """R with RRᵀ = I, its inverse, and log det I; finite even where I is singular."""
    lengths = np.sqrt(np.diagonal(information, axis1=-2, axis2=-1) + 1e-100)[..., None]
    sizes, axes = np.linalg.eigh(information / lengths / lengths.mT)
    roots = np.sqrt(np.maximum(sizes, 1e-15))[..., None, :]
    log_determinant = 2 * np.log(roots * lengths.mT).sum(axis=(-2, -1))
    return lengths * axes * roots, (axes / lengths / roots).mT, log_determinant
