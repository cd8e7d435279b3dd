// Conveniences only: every page works without this script.
export const busy = (on) => { document.querySelector(".busy").hidden = !on; };
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

function filterRows(query) {
  const words = plain(query).split(/[\s,]+/).filter(Boolean);
  const rows = [...document.querySelectorAll(".standings tbody tr")];
  const found = new Set(rows.filter((row) => words.every((word) => plain(row.querySelector("a").textContent).includes(word))));
  // A name in the other alphabet finds nothing here; the server finds it when the form is sent.
  for (const row of rows) row.hidden = found.size > 0 && !found.has(row);
  for (const group of document.querySelectorAll(".standings tbody")) group.hidden = !group.querySelector("tr:not([hidden])");
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  if (source) getSelection().selectAllChildren(source);
  if (navigator.clipboard) await navigator.clipboard.writeText(source ? source.textContent : location.href);
  else if (!source || !document.execCommand("copy")) return;
  button.textContent = button.dataset.done;
}

export async function fetchPage(address, signal) {
  try {
    const response = await fetch(address, { signal });
    return response.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

function filterItems(field) {
  const words = plain(field.value).split(/[\s,]+/).filter(Boolean);
  for (const item of document.querySelectorAll(field.dataset.filter)) {
    item.hidden = !words.every((word) => plain(item.firstElementChild.textContent).includes(word));
  }
}

let latest = 0;
async function swap(address) {
  const request = ++latest;
  busy(true);
  const page = await fetchPage(address);
  if (request !== latest) return;
  if (!page) return location.assign(address);
  // Keep the tapped button where it was, although the answer above it changes in height.
  const { id } = document.activeElement;
  const top = document.activeElement.getBoundingClientRect().top;
  const unfolded = [...document.querySelectorAll("details[id][open]")].map((part) => part.id);
  for (const part of ["header", "main"]) document.querySelector(part).replaceWith(page.querySelector(part));
  for (const part of unfolded) document.getElementById(part)?.setAttribute("open", "");
  history.replaceState(null, "", address);
  const again = id && document.getElementById(id);
  if (again) {
    again.focus({ preventScroll: true });
    scrollBy(0, again.getBoundingClientRect().top - top);
  }
  busy(false);
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "find") filterRows(target.value);
  if (target.dataset.filter) filterItems(target);
});
for (const field of document.querySelectorAll("[data-filter]")) field.hidden = false;
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  else busy(true);
});
document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-copy], [data-swap], [data-slow]");
  if (!target || event.ctrlKey || event.metaKey) return;
  if ("copy" in target.dataset) copy(target);
  else if ("slow" in target.dataset) busy(true);
  else { event.preventDefault(); target.focus(); swap(target.href); }
});
addEventListener("pageshow", () => busy(false));

const start = document.getElementById("start");
if (start) {
  start.addEventListener("dragover", (event) => { event.preventDefault(); start.classList.add("dropping"); });
  start.addEventListener("dragleave", () => start.classList.remove("dropping"));
  start.addEventListener("drop", (event) => {
    start.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    start.elements.file.files = event.dataTransfer.files;
    start.requestSubmit();
  });
}
