"""Firth's estimate: the maximum of ℓ + ½ log det I.

The penalty falls without limit as the curve steepens, so this maximum exists under separation too.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logisim.fit import Iterate, Likelihood, Point, irls_steps
from logisim.stats.logistic import Floats, sigmoid
from logisim.stats.separation import typical_sizes

MAX_STARTS = 24
MIN_STARTS = 2
WORK_ALLOWED = 2_000_000  # starts × rows × terms²
SAME_HEIGHT = 1e-6


@dataclass(frozen=True)
class Penalised:
    """The penalised likelihood, in the form that `irls` climbs."""

    likelihood: Likelihood

    def __call__(self, coef: Floats) -> Point:
        plain = self.likelihood(coef)
        root, inverse_root, log_determinant = _square_root(plain.information)
        slope, bend = self._penalty_derivatives(coef, inverse_root)
        # The surface need not curve down everywhere. Where it curves up, Newton's step would
        # head for a saddle; taking the curvature's size sends it uphill.
        curvatures, axes = np.linalg.eigh(np.eye(coef.shape[-1]) - bend)
        axes = root @ axes
        curvature = (axes * np.maximum(np.abs(curvatures), 1e-3)[..., None, :]) @ axes.mT
        score = plain.score + (root @ slope)[..., 0]
        return Point(coef, plain.loglik + log_determinant / 2, score, curvature)

    def _penalty_derivatives(self, coef: Floats, inverse_root: Floats) -> tuple[Floats, Floats]:
        """The first and second, along axes on which the information is the identity."""
        terms = coef.shape[-1]
        slope = np.zeros((*coef.shape, 1))
        bend = np.zeros((*coef.shape, terms))
        skew = np.zeros((*coef.shape, terms, terms))  # how I changes with each coefficient
        for rows in self.likelihood.blocks():
            eta = self.likelihood.log_odds(coef, rows)[..., None, :]
            mu, rest = sigmoid(eta), sigmoid(-eta)
            w = self.likelihood.counted(mu * rest, rows)
            u = inverse_root @ self.likelihood.x[..., rows]
            leverage = w * (u * u).sum(axis=-2, keepdims=True)
            slope += u @ (leverage * (rest - mu)).mT / 2
            bend += (u * (leverage * (1 - 6 * mu * rest))) @ u.mT / 2
            tilted = u * (w * (rest - mu))
            for term in range(terms):
                skew[..., term, :, :] += (tilted * u[..., term, None, :]) @ u.mT
        flat = skew.reshape((*coef.shape, terms * terms))
        return slope, bend - flat @ flat.mT / 2


def highest_maximum(penalised: Penalised, path: Sequence[Floats]) -> Iterate:
    """The best of several climbs, because outliers can give the surface more than one peak.

    `path` holds the iterates of the plain fit, which run from a flat curve to a steep one.
    """
    before: Floats | float = -np.inf
    for climbs in irls_steps(penalised, _starts(penalised.likelihood, np.array(path))):
        heights = climbs.point.loglik
        best = int(np.argmax(heights + SAME_HEIGHT * climbs.settled))
        # Where the curve is very steep, a climb can stall in rounding error and never settle.
        if climbs.settled[best] and (heights < before + SAME_HEIGHT).all():
            break
        before = heights
    point = Point(*(part[best] for part in climbs.point))
    return Iterate(point, climbs.step[best], climbs.settled[best])


def _starts(likelihood: Likelihood, path: Floats) -> Floats:
    terms, rows = likelihood.x.shape
    count = min(max(WORK_ALLOWED // (rows * terms**2), MIN_STARTS), MAX_STARTS)
    # Peaks differ in steepness, so most starts form a ladder along the plain fit's path.
    rungs = np.unique(np.geomspace(1, len(path), max(count // 2, MIN_STARTS)).round())
    ladder = path[rungs.astype(int) - 1]
    # The rest point every way, spread evenly by irrational strides.
    turns = np.arange(1, count - len(ladder) + 1)[:, None] * np.sqrt(np.arange(terms) + np.e)
    scattered = np.cos(2 * np.pi * turns) / typical_sizes(likelihood.x) / np.sqrt(terms)
    starts = np.concatenate([ladder, scattered])
    # Far out, so few rows keep any weight that the penalty is lost in rounding.
    heights = Penalised(likelihood)(starts).loglik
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
