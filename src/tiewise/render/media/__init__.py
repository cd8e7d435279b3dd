"""What a document is made of, and the media that write it. None of them knows what it is about.

- `blocks`: the paragraphs, tables and sections of a document, in no language yet.
- `terminal`, `html`, `xlsx`: a document as plain text, as a page, and as a workbook.
- `json`, `csv`: data and rows as text.
- `formats`: the names of the formats, and their media types.

`html` and `xlsx` load heavy libraries, so import them only where they are used. A new kind of block needs a
branch in `terminal` and in `templates/blocks.html`. Workbooks and CSV take paragraphs and tables alone.
"""
