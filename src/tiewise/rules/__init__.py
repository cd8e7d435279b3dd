"""The rulebooks, and the engine that ranks by them. It knows no file format and uses no library.

From a tournament to places:

1. An `event` is the tournament after some round. `cards` puts each participant's rounds into whole
   numbers, and a `field` holds all the cards under one `rule_set`.
2. `lists` reads the list, from `codes` or `words`, and gives it as `parsed` has it. Each entry is a
   `tiebreak`: a `definition` with `modifiers`. `applicability` drops the entries that the event cannot use.
3. `applying` gives an entry's value for a card as a `working`, the terms with their sum, or its order for
   one of the tied `groups`.
4. `ranking` splits the groups down the list, and records every split.

The definitions are in `fide`, `uschess`, `lichess` and `local`, and `registry` lists them. They share
`unplayed` (Art. 16), `cuts` (Art. 14), `opponents` and `points`, and cite articles through `citations`.
"""
