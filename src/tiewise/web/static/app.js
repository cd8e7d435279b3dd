// Conveniences only: every page works without the scripts.
import { showBusy, showWhetherBusy, whileBusy } from "./busy.js";
import { contentOf, restoreTyped, show, typedOn } from "./content.js";
import { addressIn, currentAddress, fetchPage, go, linkToShare, pushAddress, replaceAddress } from "./host.js";
import { showLocalTimes } from "./times.js";

const CONFIRMATION_MILLISECONDS = 4000;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

function matcher(query) {
  const words = plain(query).split(/[\s,]+/).filter(Boolean);
  return (text) => words.every((word) => plain(text).includes(word));
}

function filterRows(query) {
  const [matches, rows] = [matcher(query), all(".standings tbody tr")];
  const found = new Set(rows.filter((row) => matches(row.querySelector("a")?.textContent ?? "")));
  // A name in the other alphabet finds nothing here; the server finds it when the form is sent.
  for (const row of rows) row.hidden = found.size > 0 && !found.has(row);
  for (const group of all(".standings tbody")) group.hidden = !group.querySelector("tr:not([hidden])");
  document.getElementById("candidates")?.remove();
}

// It is kept in the address, so that Back brings the table as it was left.
function rememberFilter(query) {
  const address = currentAddress();
  if (query) address.searchParams.set("filter", query);
  else address.searchParams.delete("filter");
  replaceAddress(address);
}

function restoreFilter() {
  const [field, query] = [document.getElementById("find"), currentAddress().searchParams.get("filter")];
  if (field && query) filterRows((field.value = query));
}

function filterItems(field) {
  const matches = matcher(field.value);
  for (const item of all(field.dataset.filter)) item.hidden = !matches(item.firstElementChild.textContent);
}

// Over plain http there is no clipboard, so the link is shown and selected.
function showLink(button, link) {
  const field = document.getElementById("link") ?? document.createElement("input");
  Object.assign(field, { id: "link", readOnly: true, value: link, ariaLabel: button.dataset.label });
  button.parentElement.after(field);
  field.select();
}

// `coming` is a text, or the promise of one. Safari copies only within the tap itself, so it is given the promise.
async function writeToClipboard(coming) {
  if (typeof coming === "string") return navigator.clipboard.writeText(coming);
  const blob = coming.then((text) => text ? new Blob([text], { type: "text/plain" }) : Promise.reject(new Error("no text")));
  blob.catch(() => {});
  if (window.ClipboardItem) return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  return navigator.clipboard.writeText(await (await blob).text());
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  if (source) getSelection().selectAllChildren(source);
  const coming = source ? source.textContent : linkToShare(button);
  const isCopied = await writeToClipboard(coming).then(() => true, () => false);
  const text = await coming;
  if (!text) return;
  if (!isCopied && !source) showLink(button, text);
  if (!isCopied && !document.execCommand("copy")) return;
  button.dataset.caption ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => { button.textContent = button.dataset.caption; }, CONFIRMATION_MILLISECONDS);
}

// Shows another view of the same page, keeping what was typed, what was unfolded and the place of the tapped link.
let latest = 0;
async function swap(link) {
  const request = ++latest;
  const href = link.getAttribute("href");
  const address = addressIn(href);
  const page = await whileBusy(fetchPage(address));
  if (request !== latest || !link.isConnected) return;
  // A result was tapped meanwhile.
  if (link.getAttribute("href") !== href) return swap(link);
  if (!page) return go(address);
  const { id } = link;
  const top = link.getBoundingClientRect().top;
  const unfolded = all("details[id][open]").map((part) => part.id);
  const typed = typedOn(document.body);
  const before = document.body;
  address.searchParams.delete("remember");
  // Another language is the same view, and another list is one to go back from.
  (link.hreflang ? replaceAddress : pushAddress)(address);
  show(contentOf(page));
  for (const part of unfolded) document.getElementById(part)?.setAttribute("open", "");
  restoreTyped(typed);
  dispatchEvent(new CustomEvent("swapped", { detail: before }));
  const again = id && document.getElementById(id);
  if (again) {
    again.focus({ preventScroll: true });
    scrollBy(0, again.getBoundingClientRect().top - top);
  }
  dispatchEvent(new PageTransitionEvent("pageshow"));
}

// The regulations form and a pasted text are in no address, so their pages change language by being sent.
function changeLanguageOf(form, link) {
  const action = form.getAttribute("action");
  form.setAttribute("action", link.getAttribute("href"));
  form.requestSubmit();
  form.setAttribute("action", action);
}

function prepare() {
  for (const field of all("[data-filter]")) field.hidden = false;
  for (const form of all("form[data-sent]")) delete form.dataset.sent;
  document.getElementById(currentAddress().hash.slice(1))?.closest("details")?.setAttribute("open", "");
  document.querySelector("[aria-invalid]")?.focus();
  restoreFilter();
  showLocalTimes();
  showWhetherBusy();
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "find") {
    filterRows(target.value);
    rememberFilter(target.value);
  }
  if (target.dataset.filter) filterItems(target);
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || event.submitter?.hasAttribute("data-stays")) return;
  if ("sent" in form.dataset) return event.preventDefault();
  if (form.method === "post") form.dataset.sent = "";
  showBusy();
});
document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-copy], [data-swap], [data-slow], [data-print]");
  if (!target || event.ctrlKey || event.metaKey) return;
  if ("copy" in target.dataset) return copy(target);
  if ("print" in target.dataset) return print();
  if ("slow" in target.dataset) return showBusy();
  event.preventDefault();
  const form = document.querySelector("#regulations, #pasted");
  if (form) changeLanguageOf(form, target);
  else swap(target);
});
addEventListener("pageshow", prepare);
prepare();
