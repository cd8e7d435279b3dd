"""Builds the static site: the web app's views and templates, run by Pyodide in the visitor's browser.

`python -m tools.site DIR` puts the site together in memory (`files`), in these steps:

1. `packages` downloads Pyodide and the libraries that the views import, and checks their hashes.
2. `archives` zips the standard library, those libraries and tiewise, less the command and the server.
   What the site imports at its start is compiled by the scripts in `compiler`.
3. `build` adds the scripts in `static`, the pages in `templates`, the icons of `icon` and the licences
   that `licensing` gathers.
4. `folder` writes it all to the disk, in place of an earlier build.

In the browser, `navigation.js` takes over links and forms, and `python.js` sends each request to
`worker.js`. That calls `tiewise.web.device.host`, and keeps the events in IndexedDB with `database.js`.
"""


class BuildError(Exception):
    """The site cannot be built. Its text tells the user what to do."""
