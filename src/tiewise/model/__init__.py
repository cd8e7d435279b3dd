"""The data that every other layer speaks of. It checks itself, and computes no tie-break.

- A `tournament` has each `participant`, whose rounds are `results`; `games` joins the two sides of each.
  `event_kinds` names the systems and a team's scores, `meetings` counts who met whom, and `double_swiss`
  makes a match of each two rounds.
- Its `source` is what the file said beside the games, such as the published table, and `evidence` how far
  that may be relied on.
- `regulations` say how to rank it: by which of the `editions`, with which `choices`, and for which `awards`.
- A `player_card` is all that there is of an event where only one player's rounds are known.
- `arguments` and `validation` check what a program passes in, and `limits` bounds what is read.
- A result carries `notices`, and a refusal is one of the `errors`. Those of `key_errors` carry the key of
  the regulations that they are about.
- `enums` has the base of the enums that users see as strings.
"""
