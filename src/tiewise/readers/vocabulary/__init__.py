"""What the words and signs of a table mean. It works on text alone, and knows nothing of sheets or tables.

- `headings`: the `Role` of a column, by its heading.
- `notations`: the ways of writing a game in a cell, each a `Notation`.
- `values`: the other cells: points and tie-break values, places, ratings, titles, sex, and the words for
  a bye.
- `rows`: whether a row of cells is a header or a participant's.
- `written_dates`: the first day of an event, in a line that people wrote.
- `legends`: the tie-break that a line under a Chess-Results table describes, and the national tie-breaks.
- `programs`: how each `Program` is recognised, and where it departs from the above.

Other layers use `headings` and `values` too, so nothing is imported here.
"""
