"""The pages on files, the command line and Python say what the product does."""

import doctest
import json
import re
from dataclasses import astuple
from pathlib import Path

import pytest

from logisim.cli import main
from logisim.data.datasets import DATASETS
from logisim.data.tables.limits import COMMAND_LIMITS, MB, PAGE_LIMITS


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")


def test_the_python_examples_run_and_print_what_they_show():
    typed = "".join(re.findall(r"```pycon\n(.*?)```", page("python"), re.DOTALL))
    typed = typed.replace("\n\n", "\n<BLANKLINE>\n")
    session = doctest.DocTestParser().get_doctest(typed, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(session, clear_globs=False)
    assert attempted and not failed
    scripts = re.findall(r"```python\n(.*?)```", page("python"), re.DOTALL)
    exec("".join(scripts), session.globs)
    assert session.globs["sim"].scenario == "study"  # the last example was reached


def test_every_option_and_json_key_is_described(capsys):
    with pytest.raises(SystemExit):
        main(["fit", "--help"])
    options = set(re.findall(r"--\w+", capsys.readouterr().out)) - {"--help"}
    main(["fit", str(DATASETS["challenger"].path), "--outcome", "O-ring damage", "--json"])
    keys = json.loads(capsys.readouterr().out).keys()
    assert options | keys <= set(re.findall(r"`([\w-]+)", page("command-line")))


def test_the_limits_are_those_in_force():
    rows = re.findall(r"\| ([\d,]+)( MB)? \| ([\d,]+)", page("files"))
    for column, limits in ((0, PAGE_LIMITS), (2, COMMAND_LIMITS)):
        stated = tuple(int(row[column].replace(",", "")) * (MB if row[1] else 1) for row in rows)
        assert stated == astuple(limits)


@pytest.mark.parametrize("dataset", DATASETS.values(), ids=DATASETS)
def test_each_data_set_is_credited(dataset):
    assert f"| {dataset.source} | {dataset.licence} |" in page("files").replace("*", "")
