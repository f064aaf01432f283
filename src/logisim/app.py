"""What `panel serve src/logisim/app.py` runs for each visitor."""

import sys

from logisim.document import shared_by_visitors, whole_page
from logisim.hosts.process import tune_for_serving
from logisim.hosts.web_page import page_title

tune_for_serving()
shared = shared_by_visitors(*sys.argv[1:])
whole_page(shared).servable(title=page_title(shared.course))
