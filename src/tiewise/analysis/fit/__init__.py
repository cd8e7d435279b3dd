"""Finds the tie-breaks and the rules that reproduce a published table.

A table seldom says how it was computed: its columns may be headed only TB1 to TB3, or be missing. So
tie-breaks are computed from the games and compared with what is printed. `table.fit_table` runs the steps:

1. `claims`: what each column is said to be, by its legend or heading.
   Where those leave it open, `listed` finds which entry of a stated list it prints.
2. `candidates`: what it might be. That is every usual tie-break under the due rules, then under other
   editions, variants and known mistakes, the simplest first.
3. `matching`: each candidate is computed and compared with the column. To convince, it must give nearly every
   value and, unless somebody names it, agree too well for chance.
4. `columns`: each column is judged by the simplest of the best candidates that convince, or else by what it
   is stated to be. It comes out as a `ReproducedColumn`, a `MismatchedColumn` or an `UncheckedColumn`.
5. `table`: the columns are fitted again where the table leaves room, with the other kind of a bye whose kind
   is not stated, or under another edition or rulebook than one that was only assumed.
6. `places`: the list that gives the published places. It is the columns in their order, perhaps with a
   tie-break that is not printed. Where there are no columns, it is sought from the places alone.

`settled.settle` is the way in. It fits the table again where a guessed system would fault it, and has
`inference` turn the `TableFit` into the settings by which both the standings and `analysis.audit` rank.

Hundreds of candidates are tried, so some will agree by luck: to call a value wrong always takes more
evidence than to name its column.

The *due* rules are those that the table should follow: the stated ones, or else an edition that the event's
date permits. A *miss* is a participant whose printed value is not the one that a candidate gives.
"""
