"""`logisim site`: the simulator as static files, whose session runs in a web worker."""
