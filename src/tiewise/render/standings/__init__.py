"""The standings in every form, and the lines about them that the other answers repeat.

- `document`: the table to read, and the `StandingsLayout` from which text, pages and spreadsheets draw it.
- `crosstable`: the table to sign, with everybody's games.
- `data`, `spreadsheet`: JSON; CSV and the sheets of a workbook.
- `heading`: the event's name and state, and the list and rules that were used.
- `premises`: what an answer says at its top if it rests on entered results, own settings or a category.
- `basis`: the cautions that stand beside an answer, and the section on what it was computed with.
- `reading`: the line on how the file was read.
- `paper`: the masthead and signatures around any table that is signed.
- `carried`: the settings that an export carries, so that it ranks the same when it is read back.
"""
