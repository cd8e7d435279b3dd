// Does for links, forms and Back what the browser does with a server. Python would not outlive a real navigation.
import { addressIn, attributeFor, currentAddress } from "./addresses.js";
import { whileBusy } from "./busy.js";
import { contentOf, restoreTyped, show } from "./content.js";
import {
  basisOfPage, isStale, keepPlace, keepShownPage, noteOrigin, pageLeftHere, questionIn, restorePlace, typedHere,
} from "./kept.js";
import { isOutdated, keepForOffline } from "./offline.js";
import { askPython, bareStartPage, keptPage, respond, save, waitingPage } from "./pages.js";
import { hasEverStarted, isReady, start } from "./python.js";
import { sendWhatWasReceived } from "./received.js";
import { hideFailure, showFailure } from "./status.js";
import { showLocalTimes } from "./times.js";

// After Back, the page that was left may stay for so long, so that a quick answer does not flicker.
const LINGER_MILLISECONDS = 100;
// The history entry whose page is shown, as its `history.state`. None while its page is awaited.
let shownEntry;
// The controller of the request for the next page.
let pending;
let filesBeingMade = 0;
// Whether the start page has to be made and kept again, so that the site opens with its list of events.
let isListOutdated = false;

const afterTheNextFrame = (work) => requestAnimationFrame(() => setTimeout(work));
const announcePage = (persisted = false) => dispatchEvent(new PageTransitionEvent("pageshow", { persisted }));

// A page for a script to take parts from. Nothing if it is better opened in the usual way.
export async function fetchPage(address, signal) {
  const { body } = document;
  const { page, error } = await respond(address, { signal }).catch((error) => ({ error }));
  // The script may have moved the address ahead of the page, which is now to catch up with it.
  const catchesUp = shownEntry && body.isConnected && !signal?.aborted && questionIn(address) === questionIn(currentAddress());
  if (catchesUp && page) noteOrigin(body, address, basisOfPage(body));
  if (catchesUp && error) report(error, openPresentEntry);
  return page;
}

// Opens a page, in place of any that is awaited. `isThere` if the history has moved to its address already.
export async function go(address, options = {}) {
  const { form, isThere, retry = () => go(address, options) } = options;
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const lingering = isThere && setTimeout(() => signal.aborted || showWaitingPage(), LINGER_MILLISECONDS);
  const replying = async () => {
    const left = isThere && (await pageLeftHere());
    return left ? { left } : respond(address, { form, signal });
  };
  hideFailure();
  try {
    const reply = await whileBusy(replying(), signal);
    if (reply.file) save(reply.file);
    signal.throwIfAborted();
    pending = undefined;
    if (reply.left) showAgain(reply.left);
    else if (reply.page) arrive(reply, { isThere, wasPosted: Boolean(form) });
    else if (isThere) return go(addressIn("/"), { isThere });
    whenIdle();
  } catch (error) {
    if (signal.aborted) return;
    pending = undefined;
    if (isThere) showWaitingPage();
    report(error, retry);
  } finally {
    clearTimeout(lingering);
  }
}

// Makes a file and saves it. That goes on while other pages are seen, unless one of them has to wait for it.
async function download(address) {
  filesBeingMade += 1;
  hideFailure();
  const reply = await whileBusy(askPython(address, { isDownload: true })).catch((error) => ({ error }));
  filesBeingMade -= 1;
  if (reply.file) save(reply.file);
  else if (reply.error) report(reply.error, () => download(address));
  else go(address);
}

function showWaitingPage() {
  show(contentOf(waitingPage(currentAddress())));
  announcePage();
}

function showAgain(page) {
  shownEntry = history.state;
  show(page);
  announcePage(true);
  restorePlace(shownEntry);
}

function arrive({ address, page, wasRedirected }, { isThere, wasPosted }) {
  // What answers a form may have no address that a reload could ask for.
  const isFormsOwn = wasPosted && !wasRedirected && address.pathname !== currentAddress().pathname;
  const shown = isFormsOwn ? currentAddress() : address;
  shown.searchParams.delete("remember");
  if (isThere) enter(shown, "replaceState", wasRedirected ? null : history.state);
  else pushAddress(shown);
  if (isOutdated() && (wasRedirected || !wasPosted)) {
    shownEntry = undefined;
    return location.reload();
  }
  noteOrigin(page.body, shown, basisOfPage(page.body), wasPosted && !wasRedirected);
  show(contentOf(page));
  if (isThere) restoreTyped(typedHere());
  const target = document.getElementById(shown.hash.slice(1));
  target?.classList.add("target");
  scrollTo(0, 0);
  // A screen reader has to be told that this is another page.
  const heading = document.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  (document.querySelector("[autofocus]") ?? heading)?.focus();
  announcePage();
  if (!restorePlace(shownEntry)) target?.scrollIntoView();
}

// For a page that is about to be shown. Back will bring the present one.
export function pushAddress(address) {
  leaveShownPage();
  enter(address, "pushState");
}

function enter(address, method, entry) {
  shownEntry = entry ?? `${Date.now()} ${Math.random()}`;
  history[method](shownEntry, "", attributeFor(address));
}

function leaveShownPage() {
  if (shownEntry) keepShownPage(shownEntry);
  shownEntry = undefined;
}

// Shows the page of the present history entry, as it now is.
function openPresentEntry() {
  leaveShownPage();
  return go(currentAddress(), { isThere: true });
}

function report(error, retry) {
  // The files of the old build are gone, and the new one is a reload away.
  if (["runtime", "rest", "pdf"].includes(error.trouble) && isOutdated()) return location.reload();
  announcePage();
  showFailure(error, error.trouble === "newer" ? () => location.reload() : retry);
  if (hasEverStarted()) keepForOffline();
}

// What is left until no page is awaited.
function whenIdle() {
  if (pending) return;
  replaceStalePage();
  // By now Python's files are in the browser's cache, and the rest holds up no answer.
  if (hasEverStarted()) keepForOffline();
  if (isListOutdated && isReady() && !filesBeingMade) {
    isListOutdated = false;
    respond(addressIn("/")).catch(() => {});
  }
}

async function replaceStalePage() {
  const { body } = document;
  if (!(await isStale(body)) || pending || !shownEntry || !body.isConnected) return;
  if (document.getElementById("recent")) listEvents(body);
  else openPresentEntry();
}

// Only the start page's list is replaced, as its form may be in use.
async function listEvents(body) {
  const address = currentAddress();
  body.querySelector("#recent").replaceChildren();
  const { page } = (await keptPage(address)) ?? (await askPython(address).catch(() => ({})));
  if (!page) return;
  body.querySelector("#recent").replaceWith(page.getElementById("recent"));
  noteOrigin(body, address, basisOfPage(page.body));
  showLocalTimes();
}

function startPython() {
  start().then(whenIdle, (error) => report(error, startPython));
}

// Not `new FormData(form, button)`: older browsers leave the button out, with no error.
function fieldsOf(form, button) {
  const fields = new FormData(form);
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

// These listen on the window, and so come after the pages' own scripts.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#/']");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  (link.hasAttribute("download") ? download : go)(addressIn(link.getAttribute("href")));
});
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const { target: form, submitter } = event;
  const address = addressIn(submitter?.getAttribute("formaction") ?? form.getAttribute("action"));
  const post = () => go(address, { form: fieldsOf(form, submitter), retry: post });
  if (form.method === "post") return post();
  address.search = new URLSearchParams(fieldsOf(form, submitter));
  go(address);
});
addEventListener("popstate", openPresentEntry);
addEventListener("events-changed", () => {
  isListOutdated = true;
  whenIdle();
});
addEventListener("online", whenIdle);
// A phone may end a tab that is out of sight with no further word.
for (const leaving of ["pagehide", "visibilitychange"]) addEventListener(leaving, () => shownEntry && keepPlace(shownEntry));
addEventListener("beforeunload", (event) => { if (filesBeingMade) event.preventDefault(); });

history.scrollRestoration = "manual";
// A history entry with no state has not been seen before, so it has no place to return to.
if (currentAddress().pathname === "/" && !history.state) {
  arrive(bareStartPage(currentAddress()), { isThere: true });
  // The pages' own scripts, which check a form, have yet to run.
  addEventListener("DOMContentLoaded", sendWhatWasReceived);
  whenIdle();
  startPython();
} else {
  showWaitingPage();
  // A kept page is drawn first, as Python's start takes all of a small device. Any other page starts it at once.
  openPresentEntry().then(() => afterTheNextFrame(() => basisOfPage(document.body) && startPython()));
}
