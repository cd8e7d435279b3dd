// Pages as documents: those that Python answers with, now or before, and those that stand in while it loads.
import { addressIn, attributeFor, withLinksInTheFragment } from "./addresses.js";
import { EVERY_EVENT, basisOf } from "./database.js";
import { announceChange, keepAnswer, keptAnswer, noteOrigin, questionIn } from "./kept.js";
import { languageFor } from "./language.js";
import { ask, isReady } from "./python.js";
import { askToPersist } from "./storage.js";

const parsed = (html) => withLinksInTheFragment(new DOMParser().parseFromString(html, "text/html"));

function pageOf(address, { html, basis }) {
  const page = parsed(html);
  noteOrigin(page.body, address, basis);
  return page;
}

// The views rendered these when the site was built, with no events to list.
function builtStartPage(address) {
  const lang = languageFor(address);
  const variant = address.searchParams.get("lang") === lang ? "[data-asked]" : ":not([data-asked])";
  return document.querySelector(`template[lang="${lang}"]${variant}`).content.textContent;
}

export function waitingPage(address) {
  const page = parsed(builtStartPage(address));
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

// The start page with no events listed, which is ready before even the storage has opened.
export function bareStartPage(address) {
  return { address, page: pageOf(address, { html: builtStartPage(address), basis: basisOf(EVERY_EVENT, []) }) };
}

// Gives a `page` or a `file`, with the address at which the redirects ended. Python is asked only if it must be.
export async function respond(address, { form, signal } = {}) {
  const kept = !form && (await keptPage(address));
  if (kept) return kept;
  if (!form && address.pathname === "/" && !isReady()) return bareStartPage(address);
  return askPython(address, { form, signal });
}

export async function keptPage(address) {
  const lang = languageFor(address);
  const answer = await keptAnswer(address, lang);
  if (!answer) return null;
  keepAnswer(address, lang, answer);
  return { address, page: pageOf(address, answer) };
}

export async function askPython(address, { form, signal, isDownload } = {}) {
  const [entries, lang] = [[...(form ?? [])], languageFor(address)];
  const request = {
    method: form ? "POST" : "GET",
    address: questionIn(address),
    lang,
    fields: Object.fromEntries(entries.filter(([, value]) => typeof value === "string")),
    files: entries.map(([, value]) => value).filter((value) => value instanceof File && value.name),
  };
  const { status, body, type, headers, basis, hasChanges } = await ask(request, { signal, isDownload });
  if (hasChanges) announceChange();
  if (hasChanges && form) askToPersist();
  if (headers.Location) return { ...(await respond(addressIn(headers.Location), { signal })), wasRedirected: true };
  const name = headers["Content-Disposition"]?.split("UTF-8''")[1];
  if (name) return { address, file: new File([body], decodeURIComponent(name), { type }) };
  const answer = { html: new TextDecoder().decode(body), basis };
  // Kept before it is shown, as a reload would cut the writing short.
  if (!form && status === 200) await keepAnswer(address, lang, answer);
  return { address, page: pageOf(address, answer) };
}

export function save(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
