"""The colours, as Chromium shows them to eyes with and without a colour-vision deficiency."""

from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from logisim.ui import web
from logisim.ui.charts import palette

PLOTTED = ["ink", "muted", "paper", "yes", "no", "fitted", "yours", "impossible"]
NAMES = [*PLOTTED, "threshold", "threshold-ink", "desk", "field-edge"]
# Those that meet in one plot.
RIVALS = [
    *combinations(["ink", "yes", "no", "fitted", "yours", "threshold"], 2),
    *(("impossible", other) for other in ("ink", "muted", "yes", "no", "fitted")),
    ("muted", "fitted"),
]
SRGB_TO_XYZ = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
)


@pytest.fixture
def seen(context):
    page = context.new_page()

    def look(scheme, deficiency="none"):
        page.emulate_media(color_scheme=scheme)
        css = web.styles()
        rows = "".join(f'<p style="height:10px;background:var(--{name})"></p>' for name in NAMES)
        page.set_content(f'<style>{css}</style><body class="page" style="margin:0">{rows}')
        eyes = context.new_cdp_session(page)
        eyes.send("Emulation.setEmulatedVisionDeficiency", {"type": deficiency})
        picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
        return {name: picture.getpixel((5, 10 * row + 5)) for row, name in enumerate(NAMES)}

    yield look
    page.close()


def xyz(colour):
    level = np.array(colour) / 255
    return SRGB_TO_XYZ @ np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def lab(colour):
    share = xyz(colour) / xyz((255, 255, 255))
    x, y, z = np.where(share > 0.008856, np.cbrt(share), 7.787 * share + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def contrast(one, other):
    darker, lighter = sorted(xyz(colour)[1] + 0.05 for colour in (one, other))
    return lighter / darker


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("deficiency", ["protanopia", "deuteranopia", "tritanopia"])
def test_colours_that_meet_stay_apart(seen, scheme, deficiency):
    """About 2 is the least difference in CIELAB that can be seen."""
    colours = seen(scheme, deficiency)
    apart = {(a, b): np.linalg.norm(lab(colours[a]) - lab(colours[b])) for a, b in RIVALS}
    assert {pair: gap for pair, gap in apart.items() if gap < 15} == {}
    unchanged = (palette.NO, palette.ON_DARK[palette.NO])
    assert f"#{bytes(colours['no']).hex()}" not in unchanged


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_plots_use_the_colours_of_the_text_and_both_stand_out(seen, scheme):
    colours = seen(scheme)
    for name in PLOTTED:
        plotted = getattr(palette, name.upper())
        plotted = palette.ON_DARK[plotted] if scheme == "dark" else plotted
        assert f"#{bytes(colours[name]).hex()}" == plotted
    for ground in ("paper", "desk"):
        assert contrast(colours["field-edge"], colours[ground]) >= 3
        for name in {*PLOTTED, "threshold-ink"} - {"paper"}:
            assert contrast(colours[name], colours[ground]) >= 4.5, name
