"""What `panel serve src/logisim/app.py` runs for each visitor."""

from logisim.document import whole_page
from logisim.hosts.process import tune_for_serving
from logisim.hosts.web_page import TITLE

tune_for_serving()
whole_page().servable(title=TITLE)
