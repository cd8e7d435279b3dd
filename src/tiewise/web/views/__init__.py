"""The pages. A view is a function from a `Visit` to a `Reply`, and is the same for both hosts.

`web.routes` gives each view its address, and its HTML is in `web/templates`.

The event and its source:

- `uploads`: the start page, taking an event in, and deleting it.
- `reading`: how the source was read, adding a start list, and fetching the source again. A visitor who adds
  something gets a copy, which `copies` makes.
- `cells`: asking the uploader what the words in a table's cells mean.
- `pasted_list`: applying a list, after showing how its words are read.
- `regulations`: the regulations as a form, for one table or for all.
- `sharing`: making and opening a link that carries its event, on the static site.

The answers:

- `standings`: the table, the categories' tables, and the crosstable to print.
- `player`: why a participant has their place. `search` finds one by what was typed.
- `audit`: the check of the published table, and the note to the arbiter.
- `whatif`: what other results would do to a participant's place. `contenders`: who can still reach one.
- `prizes`: the prize list, the table of clubs, and the players of each board.
- `sections`: an upload with several tables: their overview, the clubs over them all, and the series.
- `downloads`: the tables and the report as files.
- `calculator` and `glossary`, which need no event.
"""
