"""The ranking, restated as formulas in the results of the open games, for both engines to evaluate.

- `algebra`: the operations that a formula may use. `bitsliced` and `cpsat` each implement them.
- `values`: a tie-break's value, with one method for each `rules.definition.Formula`, which a definition names
  by `formula=`.
- `places`: the participant's place, from comparing them with each rival down the list.

With what `cpsat` and `bitsliced` know of direct encounter, this is the only place where a rule is written
twice. A tie-break needs nothing here if an existing `Formula` fits it. One that names none is still handled,
by asking the ranking engine case by case, which is as sound but slower.
"""
