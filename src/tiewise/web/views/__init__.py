"""The pages. A view is a function from a `Visit` to a `Reply`, and is the same for both hosts.

`web.routes` gives each view its address, and its HTML is in `web/templates`.

- `uploads`: the start page, taking an event in, and deleting it.
- `reading`: how the source was read, adding a start list, and fetching the source again.
- `standings`: the table, the categories' tables, and the crosstable to print.
- `player`: why a participant has their place. `search` finds one by what was typed.
- `audit`: the check of the published table, and the note to the arbiter.
- `whatif`: what other results would do to a participant's place.
- `prizes`: the prize list, and the table of clubs.
- `pasted_list`: applying a list, after showing how its words are read.
- `regulations`: the regulations as a form.
- `downloads`: the tables and the report as files.
- `sharing`: making and opening a link that carries its event, on the static site.
- `calculator` and `glossary`, which need no event.
"""
