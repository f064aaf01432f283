"""What `panel serve src/logisim/app.py` runs for each visitor."""

import sys

from logisim.document import served_course, whole_page
from logisim.hosts.process import tune_for_serving
from logisim.hosts.web_page import page_title

tune_for_serving()
course = served_course(*sys.argv[1:])
whole_page(course).servable(title=page_title(course))
