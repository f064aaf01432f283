"""Sentences and number formats, as pure functions shared by the page and the command line."""
