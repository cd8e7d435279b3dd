"""A what-if answer, and the contenders for a place, in words and as JSON.

`document` puts the parts of a what-if in order. From the top of the page down, their code is in:

| Part of the page                                                 | Module     |
|------------------------------------------------------------------|------------|
| "… can finish as high as place 1 …"                              | `document` |
| "To be in place 3 or higher", and "What it depends on"           | `target`   |
| "The place with one result changed", for a finished event        | `places`   |
| The best and worst place for each own result, and the bar chart  | `places`   |
| "What to hope for"                                               | `document` |
| The cautions, "Assumed results", "What the values can become"    | `details`  |
| "One way to the best place", and the worst                       | `details`  |

`phrases` writes a chance, and one game's wanted results. `data` is the JSON. `contenders` has both forms of
its own answer. The controls of the web pages are in `tiewise.web.views.whatif`.
"""
