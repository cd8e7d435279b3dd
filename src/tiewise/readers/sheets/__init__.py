"""Turns a saved page, a workbook, a PDF, a CSV file or a paste into a `sheet.Sheet` of tidy cells.

There is a module for each medium. `tiewise.readers.formats` imports a medium only when a file
needs it, so nothing is imported here.

- `plain_text`: finds what separates the cells, and cuts CSV, Markdown, or text lined up with spaces.
- `game_lines`: cuts a game that is typed as a line into its names and its result.
- `copied_page`: mends text with tabs, where a browser has broken the rows in copying a page.
- `html`: follows a page's tables and lines. Preformatted text in it goes to `plain_text`.
- `pdf`: builds cells from the positions of glyphs and ruled lines.
- `workbook`: xlsx, ods and xls, after `workbook_size` has measured the first two.

Each also notes the program that has left its signs on the file. Text does not mark its cells for certain,
so it is cut with the help of `tiewise.readers.vocabulary`. That is why `game_lines` knows a
result, and `copied_page` the rounds; the rest of the meaning is left to `tiewise.readers.tables`.
"""
