"""Turns a saved page, a workbook, a CSV file or a paste into a `sheet.Sheet`: rows of tidy cells.

There is a module for each medium. `tiewise.readers.formats` imports a medium only when a file
needs it, so nothing is imported here.

- `plain_text`: finds what separates the cells, and cuts CSV, Markdown, or text lined up with spaces.
- `copied_page`: mends text with tabs, where a browser has broken the rows in copying a page.
- `html`: follows a page's tables and lines. Preformatted text in it goes to `plain_text`.
- `workbook`: xlsx, ods and xls, after `workbook_size` has measured the first two.

Each also notes the program that has left its signs on the file. Text does not mark its cells for certain,
so it is cut with the help of `tiewise.readers.vocabulary`. That is why `plain_text` knows a game
typed as a line, and `copied_page` the rounds; the rest of the meaning is left to `tiewise.readers.tables`.
"""
