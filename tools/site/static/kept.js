// Keeps pages to show again, and decides whether one may still be shown.
//
// A page is true while its address is the one that it answers, and its basis holds: no tab has changed its
// event's record since Python made the page. Three things are kept:
// - answers: Python's HTML by address, on the device, so that a reload or a return does not wait for Python;
// - pages that were left, by history entry, in this tab's memory, with whatever was typed on them;
// - places: how far each entry's page was scrolled and what was unfolded, for as long as the tab lasts.
import { currentAddress } from "./addresses.js";
import { contentOf, typedOn } from "./content.js";
import { NAME, holds, readAnswer, readEvents, writeAnswer } from "./database.js";
import { withStorage } from "./storage.js";

const PAGES_LEFT_KEPT = 10;
const BUILD = new URL(".", import.meta.url).pathname;
// For the body of each page, the `question` that it answers, its `basis`, and whether it answers a form.
const origins = new WeakMap();
const pagesLeft = new Map();
const otherTabs = new BroadcastChannel(NAME);

// What Python is asked. The scripts alone act on the rest of an address.
export function questionIn(address) {
  const query = new URLSearchParams(address.search);
  for (const name of ["filter", "remember"]) query.delete(name);
  return `${address.pathname}?${query}`;
}

// Answers. A storage that fails costs only the wait for Python.

const keyOf = (address, lang) => [BUILD, lang, questionIn(address)];

export const keptAnswer = (address, lang) => readAnswer(keyOf(address, lang)).catch(() => null);

export const keepAnswer = (address, lang, answer) => writeAnswer(keyOf(address, lang), answer).catch(() => {});

// Whether a page is true.

export function noteOrigin(body, address, basis, answersAForm = false) {
  origins.set(body, { question: questionIn(address), basis, answersAForm });
}

export const basisOfPage = (body) => origins.get(body)?.basis;

// How a page's events stand now: "same", "changed" or "deleted". A page of no event is always the same.
async function eventsOf(body) {
  const basis = basisOfPage(body);
  if (!basis?.event) return "same";
  const records = await readEvents().then((read) => read.records, () => null);
  if (!records) return "changed";
  if (holds(basis, records)) return "same";
  const isStored = (shown) => records.some(({ id }) => id === shown.id);
  return JSON.parse(basis.state).every(isStored) ? "changed" : "deleted";
}

const isUnsent = (form) => form?.method === "post" && !("sent" in form.dataset);

// A new page could not take over what these forms hold, and saving regulations warns of any other change.
function hasUnsavedRegulations(body) {
  const form = body.querySelector("#regulations, #pasted");
  return isUnsent(form) && (origins.get(body).answersAForm || typedOn(body).length > 0);
}

export async function isStale(body) {
  const events = await eventsOf(body);
  return events === "deleted" || (events === "changed" && !hasUnsavedRegulations(body));
}

// Tells this tab and the others that an event has changed.
export function announceChange() {
  otherTabs.postMessage(null);
  noticeChange();
}

async function noticeChange() {
  dispatchEvent(new Event("events-changed"));
  for (const [entry, page] of [...pagesLeft]) {
    if ((await eventsOf(page.body)) === "deleted" && pagesLeft.get(entry) === page) pagesLeft.delete(entry);
  }
}

otherTabs.onmessage = noticeChange;
// A tab that was asleep, or in the browser's own cache for Back, has heard nothing.
document.addEventListener("visibilitychange", () => document.hidden || noticeChange());

// Pages that were left, and places.

export function keepShownPage(entry) {
  keepPlace(entry);
  pagesLeft.delete(entry);
  pagesLeft.set(entry, contentOf(document));
  if (pagesLeft.size > PAGES_LEFT_KEPT) pagesLeft.delete(pagesLeft.keys().next().value);
}

// The page as it was left at the present history entry, if it is still true.
export async function pageLeftHere() {
  const page = pagesLeft.get(history.state);
  if (!page || origins.get(page.body)?.question !== questionIn(currentAddress())) return null;
  return (await isStale(page.body)) ? null : page;
}

// What was typed into that page's forms and not sent, for a newer page to take over.
export function typedHere() {
  const page = pagesLeft.get(history.state);
  return page ? typedOn(page.body).filter(({ form }) => isUnsent(form)) : [];
}

const placeKey = (entry) => `tiewise place ${entry}`;
const foldingParts = () => [...document.querySelectorAll("details")].map((part, at) => [part.id || at, part]);

export function keepPlace(entry) {
  const isOpen = Object.fromEntries(foldingParts().map(([name, part]) => [name, part.open]));
  withStorage(() => sessionStorage.setItem(placeKey(entry), JSON.stringify({ scrollY, isOpen })));
}

// Unfolds and scrolls the page as it was at this entry. False if there is no such place.
export function restorePlace(entry) {
  const place = withStorage(() => JSON.parse(sessionStorage.getItem(placeKey(entry))));
  if (!place) return false;
  for (const [name, part] of foldingParts()) part.open = place.isOpen[name] ?? part.open;
  scrollTo(0, place.scrollY);
  return true;
}
