"""The site's own packs, run by Pyodide in Node.js, against this Python and published answers.

No browser is needed. These tests are here because they share the built site, which is slow.
"""

import gzip
import html
import io
import json
import re
import subprocess
import zipfile
from base64 import b64decode, b64encode
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from ui.screen import plain

from logisim import Simulation, fit_logistic
from logisim.data.scenarios import SCENARIOS
from logisim.hosts.site.downloads import PYODIDE, npm_package
from logisim.ui.course import Course
from logisim.ui.layout import shell
from logisim.ui.session import FAULT, Session
from logisim.ui.views import VIEWS

COURSE = Course()
DIALOGS = ["data", *re.findall(r'data-key="sheet" value="(\w+)"', shell(COURSE))]
CODE = """
import json, sys
import numpy as np
from logisim import Simulation, fit_logistic
from logisim.data.scenarios import SCENARIOS
from logisim.hosts.site.worker.session import Highs
from logisim.stats.linear_programme import SOLVER

def fitted(x, y):
    fits = fit_logistic(x, y), fit_logistic(x, y, method="firth")
    return [fits[0].status, *(each.coef for each in fits), fits[0].se, fits[0].profile_ci]

samples = {key: Simulation(key, seed=7, n=2000).sample for key in SCENARIOS}
with SOLVER.set(Highs(sys.meta_path[-1]._host)):
    fits = {name: fitted(*table) for name, table in json.loads(TABLES).items()}
draws = {key: [sample.x, sample.y] for key, sample in samples.items()}
json.dumps({"draws": draws, "fits": fits}, default=np.ndarray.tolist)
"""


def tables():
    """By name: x, y, and the status that it was built to have."""
    random = np.random.default_rng(5)
    x = random.normal(size=(120, 3))
    y = random.random(120) < 1 / (1 + np.exp(-x @ [1, -1, 0.5]))
    exposed = np.arange(120) < 15
    sides = x[:, 0] + x[:, 1] > 0
    return {
        "three predictors": (x, y, "ok"),
        "huge": (x[:, :1] * 1e12, y, "ok"),
        "years": (2000 + x[:, :1].round(1), y, "ok"),
        "one crossed pair": (np.arange(40.0)[:, None], [0] * 19 + [1, 0] + [1] * 19, "ok"),
        "one cut": (x[:, :1], x[:, 0] > 0, "complete_separation"),
        "two together": (x, sides, "complete_separation"),
        "an empty cell": (np.column_stack([x, exposed]), y | exposed, "quasi_separation"),
    }


def upload(content):
    zipped = gzip.compress(content)
    part = {"start": 0, "total": len(zipped), "content": b64encode(zipped).decode()}
    return [
        {"type": "file_part", **part, "again": False},
        {"type": "file_sent", "id": "1", "pasted": False, "again": False},
        {"type": "press_data", "value": "use"},
    ]


def files():
    x, y, _ = tables()["an empty cell"]
    rows = [["größe", "b", "c", "exposed", "y"], *np.column_stack([x, y]).round(3).tolist()]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(saved)
    encodings = {name: text.encode(name) for name in ("utf-8", "utf-16", "cp1252")}
    return encodings | {"xlsx": saved.getvalue(), "a picture": b"\x89PNG\r\n\x1a\n" + bytes(99)}


def visit():
    """By name: the commands of each request. It goes everywhere that a student can."""

    def link(query):
        return [{"type": "open_link", "value": query}]

    def exports(name):
        kinds = ("picture", "data", "fitted", "r", "python")
        return {f"{name} {kind}": [{"type": "export", "value": kind}] for kind in kinds}

    sources = [f"scenario={key}" for key in SCENARIOS] + [f"dataset={k}" for k in COURSE.datasets]
    queries = [f"{source}&view={view}" for source in sources for view in VIEWS]
    queries += ["n=100000", "n=10&beta1=5", "homework=ask"]
    queries += [f"sheet={name}" for name in DIALOGS]
    requests = {query: link(query) for query in queries} | exports("simulated")
    requests["a name"] = [*link("homework=ask"), {"type": "name_student", "value": "Zoë Ng"}]
    requests["results"] = [{"type": "results", "student": "Zoë Ng", "answers": []}]
    for key, lesson in COURSE.lessons.items():
        for step in range(1, len(lesson.steps) + 1):
            reveal = {"type": "move", "value": "reveal"}
            requests[f"{key} {step}"] = [*link(f"lesson={key}&lesson_step={step}"), reveal]
    for name, content in files().items():
        requests[name] = link("") + upload(content)
    requests["separated"] = link("dataset=own&outcome=4&event=1&predictor=0&adjust=1,3")
    return requests | exports("own")


VISIT = visit()
REQUESTS = [{"everything": True, "commands": commands} for commands in VISIT.values()]


@pytest.fixture(scope="module")
def pyodide(running_host, tmp_path_factory):
    folder = running_host("site").folder / "site"
    page = (folder / "index.html").read_text(encoding="utf-8")
    empty = tmp_path_factory.mktemp("pyodide") / "empty.zip"
    zipfile.ZipFile(empty, "w").close()
    data = {name: [x.tolist(), np.array(y, int).tolist()] for name, (x, y, _) in tables().items()}
    job = {
        "folder": str(folder),
        "site": json.loads(html.unescape(re.search("data-site='(.*?)'", page)[1])),
        "pyodide": str(npm_package(PYODIDE)),
        "emptyZip": str(empty),
        "code": f"TABLES = {json.dumps(data)!r}\n{CODE}",
        "requests": REQUESTS,
    }
    command = ["node", Path(__file__).with_name("site_in_node.mjs")]
    ended = subprocess.run(command, input=json.dumps(job), capture_output=True, encoding="utf-8")
    assert ended.returncode == 0, ended.stderr[-3000:]
    assert "Could not answer" not in ended.stderr, ended.stderr[:3000]
    output = json.loads(ended.stdout)
    return output["value"] | {"replies": dict(zip(VISIT, output["replies"], strict=True))}


def test_the_golden_draws(pyodide):
    x, y = pyodide["draws"]["ceiling"]
    assert x[:2] == pytest.approx([0.318891135, 1.26583434], abs=1e-9)
    assert "".join(str(int(yes)) for yes in y[:30]) == "011001011001000111110010010111"
    for key in SCENARIOS:
        sample, (x, y) = Simulation(key, seed=7, n=2000).sample, pyodide["draws"][key]
        assert x == pytest.approx(sample.x, rel=1e-13, abs=1e-13)
        assert y == sample.y.tolist()


@pytest.mark.parametrize("name", tables())
def test_the_reference_fits(pyodide, name):
    x, y, built_as = tables()[name]
    status, coef, firth, se, profile = pyodide["fits"][name]
    assert status == built_as
    assert firth == pytest.approx(fit_logistic(x, y, method="firth").coef, rel=1e-6, abs=0)
    if status != "ok":
        assert coef is None
        return
    scale = np.append(1, x.std(axis=0))  # statsmodels needs the help
    oracle = sm.GLM(np.array(y, float), sm.add_constant(x) / scale, sm.families.Binomial())
    oracle = oracle.fit(tol=1e-13)
    assert coef == pytest.approx(oracle.params / scale, rel=1e-6, abs=0)
    assert se == pytest.approx(oracle.bse / scale, rel=1e-5, abs=0)
    assert np.allclose(profile, fit_logistic(x, y).profile_ci, rtol=1e-6, atol=0)


def test_the_published_fits(pyodide):
    """Dalal, Fowlkes and Hoadley (1989), and Bliss (1935)."""
    for key, slope in {"challenger": -0.2322, "beetles": 34.27}.items():
        shown = pyodide["replies"][f"dataset={key}&view=curve"]["html"]["beta1"]
        assert float(shown.replace("−", "-")) == pytest.approx(slope, rel=0.01)


def differences(here, there, place=""):
    if isinstance(here, dict) and isinstance(there, dict) and here.keys() == there.keys():
        return [
            each for key in here for each in differences(here[key], there[key], f"{place}/{key}")
        ]
    if isinstance(here, list) and isinstance(there, list) and len(here) == len(there):
        return [
            each for pair in zip(here, there, strict=True) for each in differences(*pair, place)
        ]
    if place.endswith("_labels"):  # the last digit can decide between two equally good places
        here, there = plain(here), plain(there)
    if here == there:
        return []
    if "/columns/" in place and isinstance(here, str):
        here, there = (np.frombuffer(b64decode(text[1:]), f"<f{text[0]}") for text in (here, there))
    elif "/download/" in place or "/picture/" in place:  # these hold every digit
        number = r"-?\d+\.?\d*(?:e[-+]?\d+)?"
        if re.sub(number, "", here) == re.sub(number, "", there):
            here, there = (np.array(re.findall(number, text), float) for text in (here, there))
    is_close = (
        isinstance(here, float | np.ndarray)
        and np.shape(here) == np.shape(there)
        and np.allclose(here, there, rtol=1e-5, atol=1e-7, equal_nan=True)
    )
    return [] if is_close else [(place, here, there)]


def test_every_reply_is_the_servers(pyodide):
    session, found = Session(), []
    for name, request in zip(VISIT, REQUESTS, strict=True):
        here, there = json.loads(session.handle_as_json(request)), dict(pyodide["replies"][name])
        del there["fetched"]
        assert there.get("notice") != FAULT, name
        assert "error" not in there, name
        if here["again"] is None and there["again"] is None:  # else each got as far as it had time
            found += differences(here, there, name)
    assert found == []


def test_rare_parts_wait_until_they_are_needed(pyodide):
    fetched = {pack: name for name, each in pyodide["replies"].items() for pack in each["fetched"]}
    assert fetched["python_calamine"] == "xlsx"
    assert fetched["segno"] == "sheet=share"
    assert "solver" in fetched, fetched
    assert not any(pyodide["replies"][f"scenario=standard&view={key}"]["fetched"] for key in VIEWS)
    # The spare pack is not kept for offline use. If this fails, extend worker/rehearsal.py.
    assert "spare" not in fetched, fetched["spare"]
