"""What the tests of the static site share."""

STORED = """async (store) => {
  const [{ name, version }] = await indexedDB.databases();
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open(name));
  const count = await done(database.transaction(store).objectStore(store).count());
  database.close();
  return [version, count];
}"""
WAIT_FOR_THE_SERVICE_WORKER = "() => navigator.serviceWorker.controller?.state === 'activated'"


def choose(page, name, content):
    page.locator("#file").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )
    page.locator("#start .primary").click()


def hold_python_back(page):
    """Python does not start until the requests that this gathers are let through."""
    held = []
    page.context.route("**/libraries.bin", lambda route: held.append(route))
    return held
