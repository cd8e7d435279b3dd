"""From places to prizes. `ask` runs the whole, and `answer` has what it gives."""
