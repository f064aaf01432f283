"""What `panel serve src/logisim/app.py` runs for each visitor."""

from logisim.document import TITLE, whole_page
from logisim.process import share_fairly

share_fairly()
whole_page().servable(title=TITLE)
