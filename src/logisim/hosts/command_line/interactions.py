"""The model that `--interaction A:B` asks for."""

from collections.abc import Sequence
from itertools import permutations

from logisim.data.tables.limits import Limits
from logisim.data.tables.table import Table
from logisim.errors import DataError
from logisim.formatting.text import listed
from logisim.stats.model import Model, Term


def with_interactions(table: Table, texts: Sequence[str], limits: Limits) -> Model:
    model = Model.additive(table.predictors)
    for text in texts:
        term = _product(table, text)
        if set(term.powers) not in (set(each.powers) for each in model.terms):
            model = model.plus(term)
    limits.check_model(len(table.y), len(model.names))
    return model


def _product(table: Table, text: str) -> Term:
    """A column's name may itself hold a colon, so the text is matched whole and never split."""
    pairs = {f"{a.name}:{b.name}": (a, b) for a, b in permutations(table.predictors, 2)}
    found = [text] if text in pairs else [n for n in pairs if n.casefold() == text.casefold()]
    if len(found) != 1:
        names = listed([f"“{predictor.name}”" for predictor in table.predictors])
        raise DataError(
            f"--interaction takes two different predictors as A:B, not “{text}”. "
            f"This model has {names}."
        )
    return Term.of(*pairs[found[0]])
