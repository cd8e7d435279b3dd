// The what-if form answers as it is filled in. The form itself is never replaced, so no tap is lost.
import { busy, fetchPage } from "./app.js";

let pending;

function address(form) {
  const filled = [...new FormData(form)].filter(([, value]) => value);
  const url = new URL(form.action);
  url.search = new URLSearchParams(filled);
  return url;
}

// A name may be tapped before the answer has come.
function carryResults(results) {
  for (const link of document.querySelectorAll("[data-live] a[href]")) {
    const url = new URL(link.href);
    url.searchParams.delete("assume");
    for (const result of results) url.searchParams.append("assume", result);
    link.href = url;
  }
}

async function update(form, control) {
  const url = address(form);
  history.replaceState(null, "", url);
  carryResults(url.searchParams.getAll("assume"));
  pending?.abort();
  const { signal } = (pending = new AbortController());
  busy(true);
  const page = await fetchPage(url, signal);
  if (signal.aborted) return;
  if (!page) return location.assign(url);
  // What is above the tapped game changes in height, and must not push it away.
  const top = control.getBoundingClientRect().top;
  for (const part of document.querySelectorAll("[data-live]")) {
    part.replaceChildren(...(page.getElementById(part.id)?.childNodes ?? []));
  }
  scrollBy(0, control.getBoundingClientRect().top - top);
  busy(false);
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.id !== "whatif" || !["assume", "odds"].includes(target.name)) return;
  for (const other of target.closest(".game")?.querySelectorAll("input") ?? []) {
    if (other !== target) other.checked = false;
  }
  update(target.form, target);
});
