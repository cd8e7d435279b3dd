"""Puts an audit into words and into JSON. A sentence's code is found by the part of the page that shows it.

| Part of the page | Where |
|---|---|
| The opening lines: is the table right, does a place change, what is unchecked, the next step | `verdict` |
| The banner over a table of standings | `verdict` |
| "Differences" | `document`; each sentence comes from `analysis.audit.findings` |
| "What was checked": the table of columns, and the remarks on columns, points and places | `checked` |
| "Places that would change", "The rules and tie-breaks in force" | `document` |
| The note to the chief arbiter | `note` |

`document` puts the page together, and `data` gives the same audit as JSON. The doubts are chosen in
`analysis.audit.verdict`, and the words of every sentence are in the catalogues of `tiewise.wording`.
"""
