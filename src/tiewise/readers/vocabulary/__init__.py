"""What the words and signs of a table mean. It works on text alone, and knows nothing of sheets or tables.

The data:

- `languages`: each language's words.
- `programs`: each `Program`, with how it is recognised and whatever is its own.
- `notations`: the common ways of writing a game in a cell, each a `Notation`.
- `legends`: the tie-break that a line under a table describes, and the national tie-breaks.

What is told by them:

- `headings`: the `Role` of a column, by its heading.
- `round_cells`: whether a cell is a game or a bye in any known notation.
- `values`: the other cells: points and tie-break values, places, ratings, titles, sex, and the words for
  a bye.
- `rows`: whether a row of cells is a header or a participant's.
- `written_dates`: the first day of an event, in a line that people wrote.

Other layers use `headings` and `values` too, so nothing is imported here.
"""
