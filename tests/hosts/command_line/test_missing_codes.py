"""A missing code means the same on the command line and in a course's TOML."""

import json

import pytest

from logisim.cli import main
from logisim.ui.course import read_course
from logisim.ui.page_settings import new_state

TABLE = "age,dose,cured\n" + "".join(f"{i % 10},{i % 4},{int(i % 3 == 0)}\n" for i in range(40))


@pytest.mark.parametrize(("code", "left_out"), [("age=0", 4), ("dose=3", 10), ("2", 12)])
def test_a_code_holds_for_its_column_or_for_all(code, left_out, tmp_path, capsys):
    (tmp_path / "trial.csv").write_text(TABLE)
    main(["fit", str(tmp_path / "trial.csv"), "--outcome", "cured", "--missing", code, "--json"])
    assert json.loads(capsys.readouterr().out)["dropped_rows"] == left_out

    choice = '[choice]\noutcome = "cured"\npredictors = ["age", "dose"]\n'
    (tmp_path / "trial.toml").write_text(f'{choice}[reading]\nmissing = ["{code}"]\n')
    state = new_state(datasets=read_course(tmp_path).datasets)
    assert state.apply({"dataset": "trial"}) == []
    assert state.real.table.dropped_rows == left_out
