"""The data dialog's draft: how a file is read and what is chosen from it, before it is shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from logisim.data.datasets import Dataset
from logisim.data.tables.choice import Choice, suggest
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.question import Question
from logisim.data.tables.reading import BY_LOOKS, Reading
from logisim.data.tables.sheet import Content, Sheet, read_sheet
from logisim.errors import DataError
from logisim.results.real_data import RealData, open_real_data
from logisim.state.tokens import NOTHING_CHOSEN, changed_choice, differences, tokens
from logisim.ui.answers import Answer, ask
from logisim.ui.column_settings import ColumnSettings
from logisim.ui.uploads import NO_FILE, File

COUNTING = ("trials", "failures", "count")  # one control holds all three, as "trials:2"
CASES = {"": None, "match": True, "ignore": False}


class Chooser:
    def __init__(self) -> None:
        self.file_in_use = NO_FILE
        self.file = NO_FILE  # that `sheet` came from
        self.sheet: Sheet | None = None
        self.dataset: Dataset | None = None
        self.choice = NOTHING_CHOSEN
        self.ready: RealData | None = None  # the draft, if it can be fitted
        self.problem = ""
        self.answers: list[Answer] = []
        self.shows_settings = False
        self._unread: tuple[File, Content] | None = None  # while a question stops it being read

    @property
    def holds_file(self) -> bool:
        return bool(self._unread or (self.sheet and not self.dataset))

    @property
    def unread_file(self) -> File:
        return self._unread[0] if self._unread else NO_FILE

    @property
    def columns(self) -> list[ColumnSettings]:
        """Those that have something to set."""
        if (sheet := self.sheet) is None:
            return []
        names = (*self.choice.predictors, *(() if self.dataset else self.choice.responses))
        places = (sheet.names.index(name) for name in dict.fromkeys(names) if name)
        return [ColumnSettings(sheet, self.choice, place) for place in places]

    def edit(self, real: RealData | None) -> None:
        """Start again from what is on show. Any other file is let go."""
        self._say("")
        self.ready, self.shows_settings = real, False
        self.file = self.file_in_use if real and not real.dataset else NO_FILE
        self.sheet, self.dataset, self.choice = (
            (real.sheet, real.dataset, real.choice) if real else (None, None, NOTHING_CHOSEN)
        )

    def open(self, file: File, content: Content, reading: Reading = BY_LOOKS) -> None:
        """A refusal keeps the old draft."""
        if sheet := self._read(partial(read_sheet, content, PAGE_LIMITS), reading):
            self.file, self.sheet, self.dataset = file, sheet, None
            self.shows_settings = False
            self._try(suggest(sheet) or NOTHING_CHOSEN)
        else:
            self.problem = f"That file was not opened. {self.problem}"
            self._unread = (file, content) if self.answers else None

    def refuse(self, reason: str) -> None:
        self._say(f"That file was not opened. {reason}")

    def resume(self, reading: Reading, picks: dict[str, str]) -> None:
        if self.sheet and not self.dataset:
            self._revise(reading, self.choice)
        if self.sheet:
            self._try(changed_choice(self.sheet, NOTHING_CHOSEN, picks, by_name=False))

    def pick(self, key: str, token: str) -> None:
        if key == "settings":
            self.shows_settings = token == "shown"
        elif key == "answer":
            if answer := {str(at): each for at, each in enumerate(self.answers)}.get(token):
                self._answer(answer)
        elif self.sheet:
            try:
                self._revise(*self._picked(self.sheet, key, token))
            except DataError as refusal:
                self._say(str(refusal))

    def picks(self) -> dict[str, str]:
        """The value of each control."""
        if (sheet := self.sheet) is None:
            return {}
        picks = tokens(sheet, self.shown_choice, by_name=False)
        counted = (f"{key}:{picks[key]}" for key in COUNTING if picks[key].isdecimal())
        picks |= {
            "counts": next(counted, ""),
            "header": str(sheet.header),
            "worksheet": str(sheet.worksheets.index(sheet.worksheet)) if sheet.worksheet else "",
            "case": next(key for key, case in CASES.items() if case is sheet.reading.match_case),
        }
        fitted = self.ready.table.predictors if self.ready else ()
        references = {each.name: each.levels[0] for each in fitted if each.levels}
        for column in self.columns:
            picks |= column.picks(references.get(column.name))
        return picks

    @property
    def shown_choice(self) -> Choice:
        """With the yes that was evident, and so never chosen."""
        if self.ready and not self.choice.events:
            return self.choice.with_events((self.ready.table.event,))
        return self.choice

    def _picked(self, sheet: Sheet, key: str, token: str) -> tuple[Reading, Choice]:
        reading, changes = sheet.reading, {key: token}
        setting, _, place = key.partition("_")
        if column := next((each for each in self.columns if str(each.place) == place), None):
            return column.changed(setting, token)
        match key:
            case "header" if token.isdecimal():
                reading = reading.with_header(int(token))
            case "worksheet":
                names = {str(at): name for at, name in enumerate(sheet.worksheets)}
                reading = Reading(worksheet=names.get(token))
            case "case":
                reading = replace(reading, match_case=CASES.get(token))
            case "counts":
                way, _, counter = token.partition(":")
                changes = {way: counter} if token else dict.fromkeys(COUNTING, "")
        return reading, changed_choice(sheet, self.choice, changes, by_name=False)

    def _answer(self, answer: Answer) -> None:
        if self._unread:
            self.open(*self._unread, answer.reading)
        else:
            self._revise(answer.reading, answer.choice)

    def _revise(self, reading: Reading, choice: Choice) -> None:
        old = self.sheet
        assert old is not None
        # A bundled data set's link could not hold another reading.
        if reading == old.reading or self.dataset:
            self._try(choice)
        elif sheet := self._read(old.reread, reading):
            self.sheet = sheet
            if sheet.names != old.names or not choice.outcome:
                self._try(suggest(sheet) or NOTHING_CHOSEN)
            else:  # without any level that is gone
                picks = differences(sheet, NOTHING_CHOSEN, choice, by_name=False)
                self._try(changed_choice(sheet, NOTHING_CHOSEN, picks, by_name=False))

    def _read(self, read: Callable[[Reading], Sheet], reading: Reading) -> Sheet | None:
        try:
            return read(reading)
        except DataError as refusal:
            self._explain(refusal, reading)
            return None

    def _try(self, choice: Choice) -> None:
        assert self.sheet is not None
        self.choice, self.ready = choice, None
        if not choice.outcome or not choice.predictors[0]:
            self._say("Choose the outcome and a predictor.")
            return
        try:
            self.ready = open_real_data(self.sheet, choice, self.dataset)
            self._say("")
        except DataError as refusal:
            self._explain(refusal, self.sheet.reading)

    def _explain(self, refusal: DataError, reading: Reading) -> None:
        self._say(str(refusal))
        if isinstance(refusal, Question):
            name = self.choice.outcome
            outcome = self.sheet.column(name) if self.sheet and name else None
            self.problem, self.answers = ask(refusal, reading, self.choice, outcome)

    def _say(self, problem: str) -> None:
        self.problem, self.answers, self._unread = problem, [], None
