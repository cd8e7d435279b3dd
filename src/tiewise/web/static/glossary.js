// The glossary is searched as a word is typed. The page itself is asked, so that there is only one search.
import { addressIn, fetchPage, replaceAddress } from "./host.js";

const PAUSE_MILLISECONDS = 200;
let pending;

async function search(form, address, signal) {
  if (signal.aborted || !form.isConnected) return;
  const found = (await fetchPage(address, signal))?.getElementById("entries");
  if (found && !signal.aborted && form.isConnected) document.getElementById("entries").replaceChildren(...found.childNodes);
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "word") return;
  const address = addressIn(target.form.getAttribute("action"));
  address.search = new URLSearchParams([...new FormData(target.form)].filter(([, value]) => value));
  replaceAddress(address);
  pending?.abort();
  const { signal } = (pending = new AbortController());
  setTimeout(search, PAUSE_MILLISECONDS, target.form, address, signal);
});
