// Does for links, forms and Back what the browser does with a server. Python would not outlive a real navigation.
import { addressIn, attributeFor, currentAddress } from "./addresses.js";
import { busy } from "./busy.js";
import { contentOf, show } from "./content.js";
import { isOutdated, keepForOffline } from "./offline.js";
import { builtStartPage, respond, save, waitingPage } from "./pages.js";
import { isReady, start } from "./python.js";

const PAGES_KEPT = 10;
// By history entry, the pages that were left, with whatever was typed or unfolded on them.
const kept = new Map();
let shownEntry;
let pending;

const standsIn = (address) => address.pathname === "/" && !isReady();

// Null if the page is better opened in the usual way.
export async function fetchPage(address, signal) {
  if (standsIn(address)) return builtStartPage(address);
  return respond(address, { signal }).then(({ page }) => page, () => null);
}

// `isThere` if the history has moved to the address already. Downloads wait for each other; all else replaces.
export async function go(address, { form, isThere, isDownload } = {}) {
  if (!(isDownload && pending?.isDownload)) leavePending();
  const own = (pending ??= { controller: new AbortController(), isDownload, requests: 0 });
  const { signal } = own.controller;
  own.requests += 1;
  busy(true);
  try {
    const reply = !form && standsIn(address)
      ? await startPageAtOnce(address)
      : await respond(address, { form, signal, isPatient: isDownload });
    signal.throwIfAborted();
    if (reply.file) save(reply.file);
    if (reply.page) arrive(reply, { isThere, wasPosted: Boolean(form) });
    else if (isThere) go(addressIn("/"), { isThere });
    else busy(own.requests > 1);
  } catch (error) {
    if (!signal.aborted) report(error);
  } finally {
    own.requests -= 1;
    if (!own.requests && pending === own) pending = undefined;
  }
}

function leavePending() {
  pending?.controller.abort();
  pending = undefined;
}

function startPageAtOnce(address) {
  start().then(listEvents, report);
  return { address, page: builtStartPage(address) };
}

function arrive({ address, page, wasRedirected }, { isThere, wasPosted }) {
  // What answers a form may have no address that a reload could ask for.
  const isFormsOwn = wasPosted && !wasRedirected && address.pathname !== currentAddress().pathname;
  const shown = isFormsOwn ? currentAddress() : address;
  shown.searchParams.delete("remember");
  pushAddress(shown, { isThere });
  if (isOutdated() && (wasRedirected || !wasPosted)) return location.reload();
  show(contentOf(page));
  const target = document.getElementById(shown.hash.slice(1));
  target?.classList.add("target");
  scrollTo(0, 0);
  // A screen reader has to be told that this is another page.
  const heading = document.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  (document.querySelector("[autofocus]") ?? heading)?.focus();
  dispatchEvent(new PageTransitionEvent("pageshow"));
  target?.scrollIntoView();
}

// For a page that is about to be shown. Back will bring the present one.
export function pushAddress(address, { isThere } = {}) {
  keepShownPage();
  shownEntry = `${Date.now()} ${Math.random()}`;
  history[isThere ? "replaceState" : "pushState"](shownEntry, "", attributeFor(address));
}

function keepShownPage() {
  if (!shownEntry) return;
  kept.delete(shownEntry);
  kept.set(shownEntry, { ...contentOf(document), scrollY });
  if (kept.size > PAGES_KEPT) kept.delete(kept.keys().next().value);
}

function returnTo(entry) {
  const page = kept.get(entry);
  if (!page) return go(currentAddress(), { isThere: true });
  leavePending();
  keepShownPage();
  shownEntry = entry;
  show(page);
  dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  scrollTo(0, page.scrollY);
}

function report(error) {
  console.error(error);
  // The files of the old build are gone, and the new one is a reload away.
  if (error.trouble === "runtime" && isOutdated()) return location.reload();
  dispatchEvent(new PageTransitionEvent("pageshow"));
  for (const message of document.querySelectorAll("[data-trouble]")) {
    message.hidden = message.dataset.trouble !== (error.trouble ?? "failure");
  }
  scrollTo(0, 0);
}

// The start page that was built lacks only these, and its form may be in use by now.
async function listEvents() {
  const list = document.getElementById("recent");
  const page = list && (await fetchPage(currentAddress()));
  if (page?.getElementById("recent")) list.replaceWith(page.getElementById("recent"));
}

// These listen on the window, and so come after the pages' own scripts.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#/']");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(addressIn(link.getAttribute("href")), { isDownload: link.hasAttribute("download") });
});
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const { target: form, submitter } = event;
  const address = addressIn(submitter?.getAttribute("formaction") ?? form.getAttribute("action"));
  const fields = new FormData(form, submitter);
  if (form.method === "post") return go(address, { form: fields });
  address.search = new URLSearchParams(fields);
  go(address);
});
addEventListener("popstate", ({ state }) => returnTo(state));
// No page from before a change may be shown again, even if Back was pressed while it was being made.
addEventListener("events-changed", () => {
  kept.clear();
  shownEntry = undefined;
  if (!pending) go(currentAddress(), { isThere: true });
});

history.scrollRestoration = "manual";
show(contentOf(waitingPage(currentAddress())));
go(currentAddress(), { isThere: true });
addEventListener("python-started", keepForOffline, { once: true });
