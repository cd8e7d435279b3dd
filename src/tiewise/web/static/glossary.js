// The glossary is searched as a word is typed. The page itself is asked, so that there is only one search.
import { addressIn, fetchPage, replaceAddress } from "./host.js";

const PAUSE_MILLISECONDS = 200;
let pending;

async function search(form, signal) {
  const address = addressIn(form.getAttribute("action"));
  address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const found = (await fetchPage(address, signal))?.getElementById("entries");
  if (!found || signal.aborted || !form.isConnected) return;
  document.getElementById("entries").replaceChildren(...found.childNodes);
  replaceAddress(address);
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "word") return;
  pending?.abort();
  const { signal } = (pending = new AbortController());
  setTimeout(() => signal.aborted || search(target.form, signal), PAUSE_MILLISECONDS);
});
