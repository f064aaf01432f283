"""Which real data are on show, if any, and the link keys that say so."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from logisim.data.datasets import Dataset
from logisim.data.tables.choice import Choice
from logisim.data.tables.sheet import Sheet
from logisim.errors import DataError
from logisim.results.real_data import RealData, open_real_data
from logisim.state.tokens import CHOICE_KEYS, NOTHING_CHOSEN, changed_choice, differences

KEYS = ("dataset", *CHOICE_KEYS)
SIMULATED, OWN = "none", "own"


class OwnFile(NamedTuple):
    sheet: Sheet
    choice: Choice  # the last one used


class Source(NamedTuple):
    """A link names a bundled data set's columns, but only numbers those of a visitor's file."""

    datasets: Mapping[str, Dataset]
    real: RealData | None = None  # on show
    own: OwnFile | None = None  # held, whether on show or not

    @property
    def key(self) -> str:
        if self.real is None:
            return SIMULATED
        return next((key for key, data in self.datasets.items() if data is self.real.dataset), OWN)

    def changed(self, changes: Mapping[str, str]) -> Self:
        """Raises `DataError` if the link keys in `changes` do not work together."""
        key = changes.get("dataset", self.key).lower()
        if key == SIMULATED:
            if changes.keys() - {"dataset"}:
                raise DataError("It needs a data set.")
            return self._replace(real=None)
        dataset, sheet, choice = self._starting_point(key)
        if key == OWN and changes.keys() >= {"dataset", "outcome", "predictor"}:
            choice = NOTHING_CHOSEN  # a whole link: later choices must not leak into it
        choice = changed_choice(sheet, choice, changes, by_name=key != OWN)
        if self.real and self.real.sheet is sheet and self.real.choice == choice:
            return self
        return self.showing(open_real_data(sheet, choice, dataset))

    def showing(self, real: RealData) -> Self:
        own = self.own if real.dataset else OwnFile(real.sheet, real.choice)
        return self._replace(real=real, own=own)

    def without_own(self) -> Self:
        return self._replace(real=None if self.key == OWN else self.real, own=None)

    def values(self) -> dict[str, str]:
        """What a link needs."""
        if (real := self.real) is None:
            return {}
        usual = real.dataset.choice if real.dataset else NOTHING_CHOSEN
        by_name = real.dataset is not None
        return {"dataset": self.key} | differences(real.sheet, usual, real.choice, by_name)

    def _starting_point(self, key: str) -> tuple[Dataset | None, Sheet, Choice]:
        if self.real and key == self.key:
            return self.real.dataset, self.real.sheet, self.real.choice
        if key in self.datasets:
            return self.datasets[key], self.datasets[key].sheet(), self.datasets[key].choice
        if key != OWN:
            raise DataError(f"The data sets are {', '.join(self.datasets)}.")
        if self.own is None:
            raise DataError("A link never includes someone’s own file; open the file here.")
        return None, *self.own
