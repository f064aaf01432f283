"""The chooser's controls for one column: what they show, and what changing one of them means."""

import re
from dataclasses import dataclass, replace

from logisim.data.tables.choice import Choice
from logisim.data.tables.column import Column
from logisim.data.tables.reading import Code, Reading
from logisim.data.tables.sheet import Sheet


@dataclass(frozen=True)
class ColumnSettings:
    sheet: Sheet
    choice: Choice
    place: int

    @property
    def name(self) -> str:
        return self.sheet.names[self.place]

    @property
    def column(self) -> Column:
        return self.sheet.column(self.name)

    @property
    def is_predictor(self) -> bool:
        return self.name in self.choice.predictors

    @property
    def may_be_number(self) -> bool:
        return self.column.is_number or self.name in self.sheet.reading.categories

    @property
    def kind(self) -> str:
        own = self.choice.only((self.name,))
        if own.categories or not self.column.is_number:
            return "category"
        return "log" if own.logs else "number"

    @property
    def left_out(self) -> list[str]:
        return [level for name, level in self.choice.without if name == self.name]

    def picks(self, fitted_reference: str | None) -> dict[str, str]:
        reading, levels = self.sheet.reading, self.column.levels
        reference = dict(self.choice.only((self.name,)).references).get(self.name, fitted_reference)
        picks = {
            "kind": self.kind,
            "reference": str(levels.index(reference)) if reference in levels else "",
            "without": ",".join(str(levels.index(level)) for level in self.left_out),
            "gaps": "empty" if self.name in reading.as_written else "usual",
            "codes": ", ".join(code.text for code in reading.missing if code.column == self.name),
        }
        return {f"{key}_{self.place}": token for key, token in picks.items()}

    def changed(self, key: str, token: str) -> tuple[Reading, Choice]:
        reading, choice, name = self.sheet.reading, self.choice, self.name
        ticked = token.split(",")
        picked = [(name, each) for at, each in enumerate(self.column.levels) if str(at) in ticked]
        references = tuple(level for level in choice.references if level[0] != name)
        without = tuple(level for level in choice.without if level[0] != name)
        match key:
            case "kind":
                is_category = token == "category"
                # Numbers with words among them have to be read again to become categories.
                is_mixed = is_category and bool(self.column.mistake)
                reading = replace(reading, categories=self._if(is_mixed, reading.categories))
                choice = replace(
                    choice,
                    categories=self._if(is_category, choice.categories),
                    logs=self._if(token == "log", choice.logs),
                    references=references,
                    without=without,
                )
            case "reference":
                choice = replace(choice, references=(*references, *picked[:1]))
            case "without":
                choice = replace(choice, without=(*without, *picked))
            case "gaps":
                as_written = self._if(token == "empty", reading.as_written)
                reading = replace(reading, as_written=as_written)
            case "codes":
                texts = filter(None, map(str.strip, re.split("[,;]", token[:200])))
                others = (code for code in reading.missing if code.column != name)
                reading = replace(reading, missing=(*others, *(Code(t, name) for t in texts)))
        return reading, choice

    def _if(self, wanted: bool, names: tuple[str, ...]) -> tuple[str, ...]:
        """`names`, with this column or without it."""
        others = tuple(name for name in names if name != self.name)
        return (*others, self.name) if wanted else others
