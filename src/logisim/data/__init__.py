"""Where rows come from: simulated scenarios, bundled data sets and users’ files."""
