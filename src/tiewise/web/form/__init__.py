"""The regulations as a form, for those who would not write a TOML file.

The form is another way to write the same document, and `readers.regulations` stays the judge of it.

- `fields` lists the form's parts, and the key of the regulations that each field stands for.
- `syntax` reads and writes the text of one field, such as a list of prizes or of players.
- `document` turns a whole document into the fields' texts, and back. A key that has no field, or a value
  that its field cannot hold, stays as TOML in a last field, so nothing is lost.
- `players` spells out each player who is named, by number and name.
- `checks` finds every error, each by its field, and tries the regulations on the event.
- `own_event` keeps one event's rulings out of another's form, and `versions` keeps a form from erasing what
  was saved after it was opened.
- `preview` shows how a pasted list is read before it is applied, here and on the standings page.

`views.regulations` shows the form and saves it.
"""
