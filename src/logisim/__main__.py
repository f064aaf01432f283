"""`python -m logisim`, for systems on which `logisim` is another program."""

from logisim.cli import main

raise SystemExit(main())
