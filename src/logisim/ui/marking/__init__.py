"""Marking: from hand-ins to a gradebook, feedback and a summary. No page needs it."""
