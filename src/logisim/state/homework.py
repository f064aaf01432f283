"""A sample of one's own for each student, and that sample with its truth taken away."""

import hashlib
import unicodedata
from dataclasses import replace

from logisim.data.sample import Rows
from logisim.model import FIRST_SEED
from logisim.results.analysis import Analysis
from logisim.results.bootstrap import Resampling


def student_seed(name: str, seed: int = FIRST_SEED) -> int:
    """The seed that a homework link with this `seed` gives to a student's name or number.

    Capitals, stray spaces and the way that accents were typed make no difference.
    """
    tidy = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return int.from_bytes(hashlib.sha256(f"{seed}:{tidy}".encode()).digest()[:4], "big")


def without_truth(analysis: Analysis) -> Analysis:
    """The same rows as if they were real data, so that no view can give the truth away."""
    sample = analysis.sample
    population = Resampling(Rows(*sample.rows[:3]))
    return Analysis(replace(sample, true_model=None, population=population))
