// How the pages' scripts reach other pages here. It takes the place of the server's file of this name.
import { currentAddress } from "./addresses.js";
import { whileBusy } from "./busy.js";
import { fetchPage, go } from "./navigation.js";

export { addressIn, attributeFor, currentAddress, replaceAddress } from "./addresses.js";
export { fetchPage, go, pushAddress } from "./navigation.js";

// The page's own address means nothing on another device. Null if the event is too large for a link.
export async function linkToShare(button) {
  const address = currentAddress();
  const [, event, view] = address.pathname.match(/^(\/t\/[^/]+)(.*?)\/?$/);
  address.pathname = `${event}/share`;
  address.searchParams.set("view", view);
  const note = (await whileBusy(fetchPage(address)))?.getElementById("shared");
  if (!button.isConnected) return null;
  if (!note) {
    go(address);
    return null;
  }
  document.getElementById("shared")?.remove();
  button.parentElement.after(note);
  return note.dataset.link ? `${location.origin}${location.pathname}#${note.dataset.link}` : null;
}
