// How the other scripts reach pages on the server. The static site has its own file of this name.

// A page's address as a URL, from a link or a form, and the way back into a link.
export const addressIn = (attribute) => new URL(attribute, location.href);
export const attributeFor = (address) => address.href;

export const currentAddress = () => new URL(location.href);
export const go = (address) => location.assign(address);
export const linkToShare = () => location.href;

const withoutAnchor = () => location.pathname + location.search;
let shown = withoutAnchor();

export function replaceAddress(address) {
  history.replaceState(null, "", address);
  shown = withoutAnchor();
}

// For a view that a script is about to show, and that Back is to leave.
export function pushAddress(address) {
  history.pushState(null, "", address);
  shown = withoutAnchor();
}
addEventListener("popstate", () => { if (withoutAnchor() !== shown) location.reload(); });

// Null if the page is better opened in the usual way.
export async function fetchPage(address, signal) {
  try {
    const response = await fetch(address, { signal });
    return response.status < 500 ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}
