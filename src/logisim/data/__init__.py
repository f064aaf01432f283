"""Scenarios, bundled data sets, and the one reader of tables.

bytes → `delimited` or `workbook` → `Grid` → `Sheet` of `Column`s → `prepare` → `Table`
"""
