"""Settles how an event is ranked: its list, rules, system, round and rulings, each with where it came from.

Settings flow one way:

1. `options` checks what the caller passed.
2. `stated` takes, for each setting, the first who states it: an option, the regulations, the source.
   It applies the arbiter's `rulings`, and the `withdrawals` from a round robin, to the tournament.
   Where nobody states the `system`, it is guessed from who met whom.
3. Where something is left open and the source has a published table, `analysis.fit` finds what that shows.
   It never overrides the user. Where the table needs it, it replaces a guess: an edition, the system, or
   that the event is over.
4. `resolved` lays what was found over what is stated, fills in the defaults, and gives the `Settings`.

A `setting` is one value with its origin, which tells whether it is stated, shown or only guessed.
`analysis.fit.settled` runs the last two steps, for the standings and the audit alike.
"""
