// The what-if form answers as it is filled in. The form itself is never replaced, so no tap is lost.
import { whileBusy } from "./busy.js";
import { addressIn, attributeFor, fetchPage, replaceAddress } from "./host.js";

let pending;

function address(form) {
  const filled = [...new FormData(form)].filter(([, value]) => value);
  const url = addressIn(form.getAttribute("action"));
  url.search = new URLSearchParams(filled);
  return url;
}

// A name, the way back or another language may be tapped before the answer has come.
function carryResults(address) {
  for (const link of document.querySelectorAll("[data-live]:not(#premises) a[href], a[hreflang], a.back, #contenders")) {
    const url = addressIn(link.getAttribute("href"));
    for (const name of ["assume", "odds", "target"]) {
      url.searchParams.delete(name);
      for (const value of address.searchParams.getAll(name)) url.searchParams.append(name, value);
    }
    link.href = attributeFor(url);
  }
}

// The line that stays in view says why the answer above it is not that of the last tap.
function showTrouble(form, page) {
  const message = Object.assign(document.createElement("p"), { className: "error", role: "alert" });
  message.textContent = page?.querySelector(".refusal")?.textContent ?? form.dataset.unanswered;
  document.getElementById("brief").replaceChildren(message);
}

async function update(form, control) {
  const url = address(form);
  replaceAddress(url);
  carryResults(url);
  for (const outdated of document.querySelectorAll("#link, #shared")) outdated.remove();
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const page = await whileBusy(fetchPage(url, signal), signal);
  if (signal.aborted || !form.isConnected) return;
  if (!page?.getElementById("answer")) return showTrouble(form, page);
  // What is above the tapped game changes in height, and must not push it away.
  const top = control.getBoundingClientRect().top;
  for (const part of document.querySelectorAll("[data-live]")) {
    part.replaceChildren(...(page.getElementById(part.id)?.childNodes ?? []));
  }
  scrollBy(0, control.getBoundingClientRect().top - top);
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.id !== "whatif" || !["assume", "odds"].includes(target.name)) return;
  for (const other of target.closest(".game")?.querySelectorAll("input") ?? []) {
    if (other !== target) other.checked = false;
  }
  update(target.form, target);
});
// The list is filtered already. Sending the form would fold it away again.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#whatif [data-filter]")) return;
  event.preventDefault();
  event.target.blur();
});
