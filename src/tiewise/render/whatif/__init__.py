"""A what-if answer in words and as JSON.

`document` puts the parts in order. From the top of the page down, their code is in:

| Part of the page                                                 | Module     |
|------------------------------------------------------------------|------------|
| "… can finish as high as place 1 …", and the cautions under it   | `document` |
| "To be in place 3 or higher": each verdict, and what it needs    | `target`   |
| "The place with one result changed", for a finished event        | `places`   |
| The best and worst place for each own result, and the bar chart  | `places`   |
| "Assumed results, and who moves"                                 | `details`  |
| "What to hope for", "What the values can become"                 | `details`  |
| "One way to the best place", the worst, "What this is based on"  | `details`  |

`demands` has the lines about one game, such as "A does not beat B", which the target and the hopes
both list. `data` is the JSON. The controls of the web page are in `tiewise.web.views.whatif`.
"""
