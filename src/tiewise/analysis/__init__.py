"""The answers: what the rules give for one tournament and one question.

None is laid out, or in a language, but each chooses the messages for its own notices, findings and doubts.

Each starts from `settings`, which settles the list, the rules and the rulings, with `fit` to find what a
published table shows of them. `standings` ranks the event, and the rest build on that:

- `explain`: why a participant has their place, with the `breakdown` of each tie-break into terms.
- `calc`: one player's tie-breaks from their card alone. `own_number` checks a ranking's values by it.
- `audit`: whether the published table is right.
- `whatif`: the places that the open games can still give.
- `prizes` and `boards`: who wins what, and the best players of each board of a team event.
- `combined`: what is made of several standings or their rows: sections, clubs and a series.

`players` finds the participant whom a user names.
"""
