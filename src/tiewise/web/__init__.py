"""The web pages and the HTTP API.

The pages are written once, and have two hosts: `server`, which is `tiewise serve`, and `device`, which is
the static site in the visitor's own browser. Both answer a request in the same steps:

1. The host makes a `Visit` of it (`visit`). A visitor's settings are all in the address.
2. It finds the view in `routes`, and the upload that the address names in its own `Store` (`store`).
3. It runs the view through `dispatch`, which turns a refusal into a page with the status from `errors`.
4. The view (`views`) asks `event_cache` for the tournament, its standings or its audit.
   It fills one of the `templates`, mostly with the blocks of `tiewise.render`, and returns a `Reply`.

Two packages serve particular views: `form` is the regulations as a form, and `snapshot` is the tournament
that a share link or a visitor's copy carries. `addresses` packs such long texts into an address.

A store keeps an upload as *pages*, and a text of regulations for each table. The pages are the files as they
were sent, and those of `stored_pages`: the meanings of their cells, and each further section or stage.
`stored_regulations` lays a table's own regulations over those that are common to all.

The static site ships everything here but `server`, so no other module may import that or its libraries.
"""
