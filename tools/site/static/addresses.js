// A page's address stands in the fragment, as in #/t/ID/p/4?against=3, so the site's host never sees it.

export const addressIn = (attribute) => new URL(`${location.origin}/${attribute.replace(/^#?[/\\]*/, "")}`);
export const attributeFor = (address) => `#${address.pathname}${address.search}${address.hash}`;
export const currentAddress = () => addressIn(location.hash);
export const replaceAddress = (address) => history.replaceState(history.state, "", attributeFor(address));

// So that a link also opens in a new tab.
export function withLinksInTheFragment(page) {
  for (const link of page.querySelectorAll("a[href^='/']")) link.setAttribute("href", `#${link.getAttribute("href")}`);
  return page;
}
