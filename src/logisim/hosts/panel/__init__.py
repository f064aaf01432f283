"""The simulator as a Panel component: for `panel serve`, notebooks and pages of one’s own."""
