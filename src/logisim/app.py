"""What `panel serve src/logisim/app.py` runs for each visitor."""

from logisim.document import TITLE, whole_page
from logisim.hosts.process import tune_for_serving

tune_for_serving()
whole_page().servable(title=TITLE)
