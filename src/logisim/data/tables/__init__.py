"""The one reader of tables.

`read_sheet`: bytes → `delimited` or `workbook` → `Grid` of cells → `Sheet` of named columns.
`prepare`: a `Sheet` and a `Choice` of its columns → a `Table` that can be fitted.

A `Reading` overrules the first step's guesses. Where a guess could be wrong without anyone
noticing, the reader raises a `Question` instead.
"""
