// A page's address stands in the fragment, as in #/t/ID/p/4?against=3, so the site's host never sees it.

// What a messenger takes for the end of a link that stood in a sentence. Our own links have these signs escaped.
const STUCK_PUNCTUATION = /[)\],;!][)\],;!.]*$/;

export const addressIn = (attribute) => new URL(`${location.origin}/${attribute.replace(/^#?[/\\]*/, "")}`);
export const attributeFor = (address) => `#${address.pathname}${address.search}${address.hash}`;
export const currentAddress = () => addressIn(location.hash.replace(STUCK_PUNCTUATION, ""));
export const replaceAddress = (address) => history.replaceState(history.state, "", attributeFor(address));

// So that a link also opens in a new tab.
export function withLinksInTheFragment(page) {
  for (const link of page.querySelectorAll("a[href^='/']")) link.setAttribute("href", `#${link.getAttribute("href")}`);
  return page;
}
