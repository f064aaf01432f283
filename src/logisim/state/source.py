"""Which real data are on show, if any, and the link keys that say so."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from logisim.data.datasets import Dataset
from logisim.data.tables.choice import Choice
from logisim.data.tables.sheet import Sheet
from logisim.errors import DataError
from logisim.results.real_data import RealData, open_real_data

KEYS = ("dataset", "outcome", "event", "trials", "predictor", "adjust")
SIMULATED, OWN = "none", "own"


class OwnFile(NamedTuple):
    sheet: Sheet
    choice: Choice | None  # the last one used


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
        values = tokens(real.sheet, real.choice, by_name=real.dataset is not None)
        usual = tokens(real.sheet, real.dataset.choice, by_name=True) if real.dataset else {}
        return {"dataset": self.key} | {k: v for k, v in values.items() if v != usual.get(k)}

    def _starting_point(self, key: str) -> tuple[Dataset | None, Sheet, Choice | None]:
        if self.real and key == self.key:
            return self.real.dataset, self.real.sheet, self.real.choice
        if key in self.datasets:
            return self.datasets[key], self.datasets[key].sheet(), self.datasets[key].choice
        if key != OWN:
            raise DataError(f"The data sets are {', '.join(self.datasets)}.")
        if self.own is None:
            raise DataError("A link never includes someone’s own file; open the file here.")
        return None, *self.own


def tokens(sheet: Sheet, choice: Choice, by_name: bool) -> dict[str, str]:
    """`choice` as values for the keys."""

    def token(name: str | None, among: Sequence[str]) -> str:
        return (
            "" if name is None or name not in among else name if by_name else str(among.index(name))
        )

    levels = sheet.column(choice.outcome).levels if choice.outcome else ()
    first, *others = choice.predictors or [""]
    return {
        "outcome": token(choice.outcome, sheet.names),
        "event": token(choice.event, levels),
        "trials": token(choice.trials, sheet.names),
        "predictor": token(first, sheet.names),
        "adjust": ",".join(token(name, sheet.names) for name in others),
    }


def changed_choice(
    sheet: Sheet, choice: Choice | None, changes: Mapping[str, str], by_name: bool
) -> Choice:
    """A column has one job at a time, so a new job takes it out of the adjustments."""

    def named(token: str, among: Sequence[str]) -> str:
        names = {name if by_name else str(place): name for place, name in enumerate(among)}
        if token not in names:
            raise DataError(f"There is no such column or value as “{token}”.")
        return names[token]

    choice = choice or Choice("", ("",))
    if "outcome" in changes and (name := named(changes["outcome"], sheet.names)) != choice.outcome:
        choice = replace(choice, outcome=name, event=None, trials=None)
    if "trials" in changes:
        trials = named(changes["trials"], sheet.names) if changes["trials"] else None
        choice = replace(choice, trials=trials, event=None)
    if changes.get("event") and choice.outcome:
        choice = replace(choice, event=named(changes["event"], sheet.column(choice.outcome).levels))
    first, *others = choice.predictors
    if "predictor" in changes:
        first = named(changes["predictor"], sheet.names)
    if "adjust" in changes:
        others = [named(token, sheet.names) for token in changes["adjust"].split(",") if token]
    others = [n for n in dict.fromkeys(others) if n not in (first, choice.outcome, choice.trials)]
    return replace(choice, predictors=(first, *others))
