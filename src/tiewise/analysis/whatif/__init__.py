"""What-if: the places that the open games can still give one participant, with their chances and with proof.

A *scenario* is a result for every open game. There are too many to rank one by one, so the tie-breaks
are restated as formulas, which two engines can evaluate. The *ranking engine* of `tiewise.rules` stays
the authority: it supplies the formulas' terms, evaluates the tie-breaks that have no exact formula, and
checks the scenario behind every best and worst place.

`ask` has `whatif`, which takes these steps and fills in the types of `answer`:

1. `position` settles which games are open, and enters the assumed results. If none is open, `ask`
   ranks the event again with each of the participant's own results changed, and that is all.
2. `chances` weights the results that each open game can have, and `question` holds them with the
   participant and the list. Its `Baseline` measures what each single result adds to a score or a term,
   starting from the scenario in which every open game is drawn.
3. `by_points` leaves out the rivals who cannot finish level on points, and the games that cannot matter.
4. `scenarios` makes a *batch*: every scenario of the remaining games, or a seeded sample if they are many.
5. `bitsliced` works out the place in all the scenarios of the batch at once.
6. `search` finds the best and worst place after a win, a draw and a loss, and the range of each value.
   A complete batch is its own proof. After a sample, the points give a first bound, and `cpsat` looks
   for a place beyond those found until it has proven that there is none, or time runs out.
7. With a target, `patterns` guesses from the batch a short condition for it, such as "unless A beats B".
   `conditions` has the search prove it; a counterexample is shown to `patterns`, for a better guess.
8. `chances` adds up the batch's weights for each place, and `influence` names the games that matter.
   For a target that a sample hardly ever reaches, it has `long_shot` draw one that is tilted towards it.

Where rounds are still to be paired, `by_points` alone judges a target. `contenders` takes steps 3 to 6 for
everybody who might reach a place, on one batch that they share.

The two engines evaluate the same `formulas`, which are written once in an abstract `Algebra`:

| Engine      | A number is                                | Gives                                       |
|-------------|--------------------------------------------|---------------------------------------------|
| `bitsliced` | A few long integers, a bit for a scenario  | The exact place in each scenario of a batch |
| `cpsat`     | A linear expression in an OR-Tools model   | Bounds that hold for every scenario         |

Only `cpsat` imports OR-Tools, and `search` loads it when a proof is first needed. Where it is absent the
chances are the same, and what the batch and the points cannot prove is marked as not proven.
"""
