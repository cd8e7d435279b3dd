"""Several standings, and ways to combine them. It asks the ranking engine for nothing but the places.

- `sections` ranks each of several tournaments under common regulations. Any source will do, a ranking too.
- `clubs` adds up the best members of each club or school, in one event or over its sections.
- `people` finds who is who across the stages of a series, and `series` adds up their results.
- `spellings` finds the names that may be one, of people and of clubs. Those are pointed out, never joined.
"""
