"""Builds the static site: the web app's views and templates, run by Pyodide in the visitor's browser.

`python -m tools.site DIR` puts the site together in memory (`files`), in these steps:

1. `packages` downloads Pyodide and the libraries that the views import, and checks their hashes.
2. `archives` packs the standard library, those libraries and tiewise, less the command and the server.
   The scripts in `compiler` find what a first answer needs, and compile it. The rest makes the later parts.
3. `build` adds the scripts in `static`, the pages in `templates`, the icons of `icon` and the licences
   that `licensing` gathers.
4. `folder` writes it all to the disk, in place of an earlier build.

In the browser:

- `navigation.js` takes over links, forms and Back, with the `addresses.js` in the fragment. The pages' own
  scripts reach it through `host.js`, and `received.js` sends it what another app has shared.
- `pages.js` gets each page, in the `language.js` of the visitor: from `kept.js` if that has a true one, or
  else from Python.
- `python.js` starts `worker.js` with what `download.js` brings, and sends it each request. The worker calls
  `tiewise.web.device.host`.
- `database.js` holds the events and the kept answers, and `storage.js` deals with a browser's say in that.
- `status.js` shows progress and failures. `offline.js` installs `templates/service-worker.js`.
"""


class BuildError(Exception):
    """The site cannot be built. Its text tells the user what to do."""
