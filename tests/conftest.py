import pytest
from hypothesis import HealthCheck, Phase, settings
from threadpoolctl import threadpool_limits

pytest.register_assert_rewrite(
    "browser.driver", "ui.claims", "ui.oracle", "ui.printable", "ui.printed", "ui.screen"
)

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    max_examples=100,
    phases=[Phase.explicit, Phase.generate],  # shrinking a failure of a whole page takes minutes
)
# For scripts/test --quick
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=25)
# For a hunt: scripts/test tests/ui --hypothesis-profile thorough
settings.register_profile(
    "thorough",
    settings.get_profile("seeded"),
    derandomize=False,
    max_examples=1500,
    phases=list(Phase),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _one_blas_thread():
    """The sums are small, and on a busy machine more threads only wait for each other."""
    with threadpool_limits(1):
        yield
