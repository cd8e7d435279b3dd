"""A snapshot: a tournament as it was read, in the JSON that a share link or a visitor's copy carries.

1. `privacy` takes out the columns that could be private, and turns categories by age into lists of players.
   It also says what a visitor sees of an event that is not theirs.
2. `writing` writes what is left, field by field. What it does not name is not passed on.
3. `views.sharing` packs that into a link. At the other end it stores the snapshot in place of a file, as
   `views.reading` does for a copy.
4. `reading` checks every value, since anybody can make a link, and builds the tournament again.

Links and copies outlive releases. A new field is read with a default, any other change needs a new
`writing.FORMAT`, and the old ones must still be read.
"""
