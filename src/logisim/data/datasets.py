"""The bundled data sets. To add one, put KEY.csv and KEY.toml in sets/. Links use the key."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any

from logisim.data.sample import Outcome, Story
from logisim.data.tables.choice import Choice
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.sheet import Sheet, read_sheet
from logisim.formatting.text import Noun


@dataclass(frozen=True)
class Dataset:
    title: str
    about: str
    source: str
    licence: str
    choice: Choice
    story: Story  # for the outcome, event and first predictor of `choice`
    path: Path
    order: int  # in a menu
    probe: float | None = None  # an x worth predicting at
    opened: Sheet | None = None  # a course's file, which was read in order to describe it

    def sheet(self) -> Sheet:
        return self.opened or self._sheet

    @cached_property
    def _sheet(self) -> Sheet:
        return read_sheet(self.path.read_text(encoding="utf-8"), PAGE_LIMITS)


def _dataset(path: Path) -> Dataset:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    choice, story = fields.pop("choice"), fields.pop("story")
    choice["predictors"] = tuple(choice["predictors"])
    choice["references"] = tuple(choice.get("references", {}).items())
    story["yes"], story["no"] = _outcome(**story["yes"]), _outcome(**story["no"])
    return Dataset(
        **fields, choice=Choice(**choice), story=Story(**story), path=path.with_suffix(".csv")
    )


def _outcome(label: str, call: str, **nouns: Any) -> Outcome:
    return Outcome(label, call, **{role: Noun(*forms) for role, forms in nouns.items()})


DATASETS: dict[str, Dataset] = {
    dataset.path.stem: dataset
    for dataset in sorted(
        map(_dataset, Path(__file__).with_name("sets").glob("*.toml")), key=attrgetter("order")
    )
}
