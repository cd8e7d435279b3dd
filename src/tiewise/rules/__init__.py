"""FIDE C.07: tie-break values with their working, and the ranking they give."""
