"""The prize list, from a `PrizeList`.

- `document`: the list to read and the list to sign, with the lines on what is undecided or unawarded.
- `reasons`: the sentences that say why an award goes to its winner, and how its amount comes about.
- `data`: JSON and CSV, which carry the same sentences.
"""
