"""Take a fit elsewhere: its rows as CSV, and R or Python code that fits them again."""
