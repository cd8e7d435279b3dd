"""Checks a published table: its points, its tie-break columns and its order.

`check.audit` runs the steps, on the columns and the list that `analysis.fit` settles for the standings too:

1. `tables`: the table is recomputed twice. The *reconstructed* one is made as the source's was, by the
   tie-breaks and rules that it was found to use. The *due* one is made as it should have been, by the list
   and the rules that are stated, or that the event's date calls for. Where no list is known, the places are
   held to a third, by the points alone.
2. `findings`: every published total, value or place that the reconstructed table does not give, each with
   its likely cause.
3. `examination` runs those two. Where they fault a table by the user's list or system, it runs them again
   without, as a table that is right on its own terms has no errors.
4. `verdict`: any finding makes a discrepancy. With none, the table is confirmed unless it needs other rules,
   another list or another system. If no column and no order can be checked, there is nothing to check.
   What could not be settled is listed as doubts, and is nobody's fault.

A ranking without games takes none of these steps: `as_published` checks it against itself.

`appeal` then takes one participant's side of an `Audit`: what they could ask for, and what would come of it.
"""
