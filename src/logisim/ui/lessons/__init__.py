"""Guided lessons: their file format, the quantities that they can name, and the player."""
