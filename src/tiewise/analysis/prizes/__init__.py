"""Turns the standings and the regulations' prizes into a prize list. None of this is in C.07.

1. The main list and each category's list become a `Schedule`: its prizes, and who can win them. Schedules
   of which a participant may win only one prize are allocated together, and the others each alone
   (`prize_list`).
2. An `Allocation` goes down the table, one group on equal points at a time, and counts the prizes that
   each schedule has given. Where a tie is unbroken, it tries every order of it (`allocation`).
3. For one order of one group, a `Payout` says who wins what. Usually the main list's money is shared, and
   whoever is offered more by a category leaves for it (`sharing`). Under US Chess 32B3 the group pools the
   money of all the schedules instead (`pooling`). An item, such as a cup, is never shared.
4. What a participant wins in every order is rounded and becomes an `Award`. The rest is `Undecided` until
   the tie is broken, and is never guessed (`prize_list`).

`schedules` has the types that these steps pass to each other. Start at `prize_list.prizes`.
"""
