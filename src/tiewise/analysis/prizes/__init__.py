"""Turns the standings and the regulations' prizes into a prize list. None of this is in C.07.

1. The main list and each category's list become a `Schedule`: its prizes, and who can win them. The
   schedules among which a participant gets only one prize make one set; a category whose prize is won in
   addition is a set of its own (`prize_list`).
2. An `Allocation` of each set goes down the table, one group on equal points at a time, and counts the
   prizes that each schedule has given. Where a play-off or lots will break a tie, it tries every order that
   they could give; if those are too many, it awards nothing from there down, and says so (`allocation`).
3. For one order of one group, a `Payout` says who wins what. The main list's money goes by place, or is
   shared if the regulations say so (`sharing`), and whoever is offered more by a category leaves for it
   (`one_each`). Those who share a place for good split its money (`shared_place`). Under US Chess 32B3 the
   group pools the money of all the schedules instead (`pooling`). An item, such as a cup, is never shared.
4. What a participant wins in every order is rounded and becomes an `Award`. The rest is `Undecided` until
   the tie is broken (`prize_list`). `cautions` says what the list rests on, and what would surprise.

`schedules` has the types that these steps pass to each other. Start at `prize_list.prizes`.
"""
