"""What `panel serve src/logisim/app.py` runs for each visitor."""

from logisim.document import TITLE, whole_page

whole_page().servable(title=TITLE)
