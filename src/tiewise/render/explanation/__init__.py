"""Why a participant has their place, from an `Explanation`; and the calculator's answer.

`document` puts the page together, in the order in which it is read:

1. The answer: the place, and what decided it against the neighbours (`opening`).
2. How the tied group split, as a funnel; or, against one rival, the values of both (`document`).
3. A section for each tie-break, with its terms, their reasons and the total (`working`).
4. The rivals, the open games, the participant's own card, and what it was computed with (`document`).

A ranking without games has no workings. `as_published` compares its printed columns, and `own_number` shows
the check of a player's values by their opponents' scores.

`calculation` shows the same workings for a card typed into the calculator. `data` has the JSON of both, and
`keywords` the terms that a working links to in the glossary.
"""
