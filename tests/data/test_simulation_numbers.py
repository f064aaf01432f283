import numpy as np
import pytest

from logisim import Simulation


@pytest.mark.parametrize("kind", [int, np.int64, np.float32])
def test_any_kind_of_number_is_held_as_pythons_own(kind):
    sim = Simulation(beta1=kind(2), n=np.int32(50))
    sim.threshold, sim.seed = kind(1), np.uint8(3)
    assert repr((sim.beta1, sim.threshold, sim.n, sim.seed)) == "(2.0, 1.0, 50, 3)"


@pytest.mark.parametrize("values", [{"n": 50.5}, {"beta0": "1"}, {"threshold": 2}])
def test_other_values_are_still_refused(values):
    with pytest.raises(ValueError, match=next(iter(values))):
        Simulation(**values)
