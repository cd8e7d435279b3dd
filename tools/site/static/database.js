// What stays on the device, in IndexedDB. It has three stores:
// - `events`: for each event, an `EventRecord` of `tiewise/web/device/store.py`;
// - `pages`: its files, as they were given;
// - `answers`: the latest pages that Python has made, which `kept.js` shows again.

// Sites in different folders of one host share its storage, and may be of different releases.
export const NAME = `tiewise ${new URL("..", import.meta.url).pathname}`;
// What a page that lists the events has in place of one event's id.
export const EVERY_EVENT = "*";
const ANSWERS_KEPT = 30;
// Step n takes the storage from format n to n + 1. Add steps; never edit one.
const MIGRATIONS = [
  (database) => {
    database.createObjectStore("events");
    database.createObjectStore("pages");
  },
  (database) => {
    const answers = database.createObjectStore("answers");
    answers.createIndex("event", "basis.event");
    answers.createIndex("seen", "seen");
  },
];

// What a page is made from: the id of its event, if it has one, and that event's record as it then is.
export function basisOf(event, records) {
  return { event, state: JSON.stringify(records.filter(({ id }) => event === id || event === EVERY_EVENT)) };
}

// Whether a page that was made from this basis would come out the same from these records.
export const holds = (basis, records) => basisOf(basis.event, records).state === basis.state;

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
    const names = [...database.objectStoreNames];
    const transaction = database.transaction(names, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const stores = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
    const [result] = await Promise.all([work(stores), ended]);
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
    return await inTransaction("readonly", async ({ events, pages }) => {
      const [records, own] = await Promise.all([resultOf(events.getAll()), id && resultOf(pages.get(id))]);
      return { records, pages: own ? { [id]: own } : {} };
    });
  } catch (error) {
    if (id || error.trouble === "newer") throw error;
    return { records: [], pages: {} };
  }
}

// Saves or deletes events, and erases the answers that show them. Gives every record as it then is.
export function writeChanges(changes) {
  return inTransaction("readwrite", async ({ events, pages, answers }) => {
    for (const event of [EVERY_EVENT, ...changes.map(({ id }) => id)]) {
      for (const key of await resultOf(answers.index("event").getAllKeys(event))) answers.delete(key);
    }
    for (const change of changes) {
      if (change.record) events.put(change.record, change.id);
      else for (const store of [events, pages]) store.delete(change.id);
      if (change.pages) pages.put(change.pages, change.id);
    }
    return resultOf(events.getAll());
  });
}

export function readAnswer(key) {
  return inTransaction("readonly", async ({ events, answers }) => {
    const [answer, records] = await Promise.all([resultOf(answers.get(key)), resultOf(events.getAll())]);
    return answer && holds(answer.basis, records) ? answer : null;
  });
}

// Keeps an answer in place of the one that was seen longest ago, unless its event has changed meanwhile.
export function writeAnswer(key, answer) {
  return inTransaction("readwrite", async ({ events, answers }) => {
    if (!holds(answer.basis, await resultOf(events.getAll()))) return;
    answers.put({ ...answer, seen: Date.now() }, key);
    const oldestFirst = await resultOf(answers.index("seen").getAllKeys());
    for (const old of oldestFirst.slice(0, -ANSWERS_KEPT)) answers.delete(old);
  });
}
