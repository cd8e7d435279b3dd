// What another app has shared with this one. The service worker holds it, and it is sent as the start page's form.
import { addressIn, currentAddress, replaceAddress } from "./addresses.js";

// Chrome shares selected text in quotation marks, followed by a link to it.
const QUOTED_WITH_A_LINK = /^"([^]*)"\s+https?:\S+:~:text=\S*\s*$/;

function takeFromTheServiceWorker() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    navigator.serviceWorker.controller.postMessage("received", [port2]);
  });
}

export async function sendWhatWasReceived() {
  if (!currentAddress().searchParams.has("received") || !navigator.serviceWorker?.controller) return;
  replaceAddress(addressIn("/"));
  const received = await takeFromTheServiceWorker();
  const form = document.getElementById("start");
  if (!received || !form) return;
  const chosen = new DataTransfer();
  for (const file of received.files) chosen.items.add(file);
  form.elements.file.files = chosen.files;
  // Beside a file, the text is the sender's caption.
  form.elements.text.value = chosen.files.length ? "" : received.text.replace(QUOTED_WITH_A_LINK, "$1");
  form.dispatchEvent(new Event("input", { bubbles: true }));
  form.requestSubmit();
}
