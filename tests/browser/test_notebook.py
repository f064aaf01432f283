"""`logisim.dashboard` in a real JupyterLab."""

import secrets
from urllib.parse import urlsplit

import nbformat
from browser.servers import free_port
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

import logisim

START = """\
import logisim, numpy
sim = logisim.Simulation(beta0=-4, beta1=1, n=200, threshold=0.5, seed=1)
logisim.dashboard(sim)"""
CELLS = [START, "sim.beta1, sim.n = -2, numpy.int64(300)", "print('β₀ is', sim.beta0)"]
# The delays that Panel asks for before it sends a request to the kernel.
WATCH_DELAYS = """window.delays = [];
window.setTimeout = new Proxy(setTimeout, { apply(real, _, [callback, delay, ...more]) {
  if (String(callback).includes("process_events")) delays.push(delay);
  return real(callback, delay, ...more);
} })"""
HOMES = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")


def fitted_slope(**values):
    sample = logisim.Simulation(seed=1, **values).sample
    return f"{logisim.fit_logistic(sample.x, sample.y).coef[1]:.2f}"


def test_the_dashboard_and_python_follow_each_other(context, start_server, tmp_path):
    notebook = new_notebook(
        cells=list(map(new_code_cell, CELLS)),
        metadata={"kernelspec": {"name": "python3", "display_name": "Python"}},
    )
    nbformat.write(notebook, tmp_path / "lesson.ipynb")
    token = secrets.token_hex()
    lab = start_server(
        *("jupyter-lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={free_port()}"),
        f"--ServerApp.root_dir={tmp_path}",
        # JupyterLab itself would look for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        env=dict.fromkeys(HOMES, str(tmp_path)) | {"JUPYTER_TOKEN": token},
    )
    with context.new_page() as page:
        page.set_viewport_size({"width": 1440, "height": 1200})
        hosts, errors = set(), []
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Python failed" in line.text and errors.append(line.text))
        sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
        page.goto(f"{lab.url}doc/tree/lesson.ipynb?token={token}")
        page.get_by_text("| Idle").wait_for()
        slope = page.locator("[data-readout=beta1]")

        def run(cell):
            page.locator(".jp-CodeCell .cm-content").nth(cell).press("Control+Enter")

        run(0)
        expect(slope).to_have_text(fitted_slope(beta0=-4, beta1=1), timeout=60_000)
        page.evaluate(WATCH_DELAYS)
        page.get_by_role("tab", name="Fitting").click()
        expect(page.locator("[data-overlay=guess]")).to_be_visible()
        expect(page.locator("[data-plot] canvas").first).to_be_attached()

        run(1)
        expect(slope).to_have_text(fitted_slope(beta0=-4, beta1=-2, n=300))

        box = page.locator("input[type=text][data-key=beta0]")
        box.clear()
        box.press_sequentially("1.25")  # to JupyterLab, 1 means "make this cell a heading"
        box.press("Enter")
        expect(slope).to_have_text(fitted_slope(beta0=1.25, beta1=-2, n=300))
        run(2)
        expect(page.get_by_text("β₀ is 1.25")).to_be_visible()

        assert set(page.evaluate("delays")) == {0}
        fonts = page.evaluate("[...document.fonts].map(font => [font.family, font.status])")
        assert ["Inter", "loaded"] in fonts
    assert "commands" in str(sent)
    assert '"attr":"data"' not in str(sent), "redraws were sent back to Python"
    assert (hosts - {None}, errors) == ({"localhost"}, [])
