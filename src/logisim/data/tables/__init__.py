"""The one reader of tables.

bytes → `delimited` or `workbook` → `Grid` → `Sheet` of `Column`s → `prepare` → `Table`
"""
