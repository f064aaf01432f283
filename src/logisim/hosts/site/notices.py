"""The licences of all that a site hands out."""

from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from logisim.hosts.site import downloads
from logisim.hosts.site.downloads import HIGHS, PYODIDE
from logisim.ui import web

TEXTS = Path(__file__).with_name("licences")  # Pyodide's npm package comes without them


def licence_notices() -> str:
    source = f"https://github.com/pyodide/pyodide/tree/{PYODIDE.version}"
    files = {
        f"Pyodide {PYODIDE.version}, whose source is at {source}": TEXTS / "pyodide.txt",
        f"Python {downloads.PYTHON}": TEXTS / "python.txt",
        f"highs-js {HIGHS.version}": downloads.npm_package(HIGHS) / "LICENSE",
        **{f"Font: {path.name}": path for path in sorted(web.HERE.glob("fonts/*.txt"))},
    }
    texts = {title: path.read_text(encoding="utf-8") for title, path in files.items()}
    wheels = sorted(distributions(path=[str(downloads.libraries())]), key=lambda each: each.name)
    for package in (*map(distribution, ("logisim", "bokeh", "markupsafe")), *wheels):
        texts[f"{package.name} {package.version}"] = _licences_of(package)
    rule = "=" * 79
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text}\n" for title, text in texts.items())


def _licences_of(package: Distribution) -> str:
    return "\n".join(
        file.read_text(encoding="utf-8")
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and "LICEN" in file.name.upper()
    )
