// Pages as documents: those that Python answers with, and those that stand in while it loads.
import { addressIn, attributeFor, withLinksInTheFragment } from "./addresses.js";
import { languageFor } from "./language.js";
import { ask } from "./python.js";

const parsed = (html) => withLinksInTheFragment(new DOMParser().parseFromString(html, "text/html"));

// The views rendered these when the site was built.
export function builtStartPage(address) {
  const lang = languageFor(address);
  const variant = address.searchParams.get("lang") === lang ? "[data-asked]" : ":not([data-asked])";
  return parsed(document.querySelector(`template[lang="${lang}"]${variant}`).content.textContent);
}

export function waitingPage(address) {
  const page = builtStartPage(address);
  page.querySelector("main").replaceChildren();
  // Another language has to be of the page that is awaited.
  for (const link of page.querySelectorAll("a[hreflang]")) {
    const translated = new URL(address);
    translated.searchParams.set("lang", link.hreflang);
    translated.searchParams.set("remember", "1");
    link.setAttribute("href", attributeFor(translated));
    link.removeAttribute("data-swap");
  }
  return page;
}

// Gives a `page` or a `file`, with the address at which the redirects ended.
export async function respond(address, { form, signal, isPatient } = {}) {
  const entries = [...(form ?? [])];
  const request = {
    method: form ? "POST" : "GET",
    address: address.pathname + address.search,
    lang: languageFor(address),
    fields: Object.fromEntries(entries.filter(([, value]) => typeof value === "string")),
    files: entries.map(([, value]) => value).filter((value) => value instanceof File && value.name),
  };
  const { body, type, headers, hasChanges } = await ask(request, { signal, isPatient });
  if (hasChanges) dispatchEvent(new Event("events-changed"));
  if (headers.Location) return { ...(await respond(addressIn(headers.Location), { signal })), wasRedirected: true };
  const name = headers["Content-Disposition"]?.split("UTF-8''")[1];
  if (name) return { address, file: new File([body], decodeURIComponent(name), { type }) };
  return { address, page: parsed(new TextDecoder().decode(body)) };
}

export function save(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
