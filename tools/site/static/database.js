// The events, in IndexedDB. A record is an `EventRecord` of `tiewise/web/device/store.py`; its pages are the files as given.

// Sites in different folders of one host share its storage, and may be of different releases.
const NAME = `tiewise ${new URL("..", import.meta.url).pathname}`;
// Step n takes the storage from format n to n + 1. Add steps; never edit one.
const MIGRATIONS = [
  (database) => {
    database.createObjectStore("events");
    database.createObjectStore("pages");
  },
];

const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

// Each use has a connection of its own, so that an open tab never holds up another's migration.
async function inTransaction(mode, work) {
  let database;
  try {
    const opening = indexedDB.open(NAME, MIGRATIONS.length);
    opening.onupgradeneeded = ({ oldVersion }) => {
      for (const step of MIGRATIONS.slice(oldVersion)) step(opening.result, opening.transaction);
    };
    database = await resultOf(opening);
    const transaction = database.transaction(["events", "pages"], mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore("events"), transaction.objectStore("pages")), ended]);
    return result;
  } catch (cause) {
    throw Object.assign(new Error(cause), { trouble: cause?.name === "VersionError" ? "newer" : "storage" });
  } finally {
    database?.close();
  }
}

// Every record, and the pages of one event. The example and the calculator work even where storage is blocked.
export async function readEvents(id) {
  try {
    return await inTransaction("readonly", async (events, pages) => {
      const [records, own] = await Promise.all([resultOf(events.getAll()), id && resultOf(pages.get(id))]);
      return { records, pages: own ? { [id]: own } : {} };
    });
  } catch (error) {
    if (id || error.trouble === "newer") throw error;
    return { records: [], pages: {} };
  }
}

export function writeChanges(changes) {
  return inTransaction("readwrite", (events, pages) => {
    for (const change of changes) {
      if (change.record) events.put(change.record, change.id);
      else for (const store of [events, pages]) store.delete(change.id);
      if (change.pages) pages.put(change.pages, change.id);
    }
  });
}
