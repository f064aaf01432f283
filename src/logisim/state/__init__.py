"""Everything that a link holds, and the one checked way to change it."""
