"""A snapshot: a tournament as it was read, in the JSON that a share link carries.

1. `privacy` takes out the columns that could be private, and turns categories by age into lists of players.
2. `writing` writes what is left, field by field. What it does not name stays on the device.
3. `views.sharing` packs that into a link. At the other end it stores the snapshot in place of a file.
4. `reading` checks every value, since anybody can make a link, and builds the tournament again.

Links outlive releases: a change to what is written needs a new `writing.FORMAT`, and the old ones must
still be read.
"""
