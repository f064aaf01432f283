"""Scenarios, and the reading of tables."""
