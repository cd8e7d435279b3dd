// The language is the one asked for, now or before, or else the first of the browser's that there is.
import { withStorage } from "./storage.js";

const KEY = `tiewise language ${new URL(".", location).pathname}`;
const known = new Set([...document.querySelectorAll("template[lang]")].map((template) => template.lang));
const baseOf = (tag) => tag.split("-")[0].toLowerCase();
// Where storage is blocked, the choice lasts as long as the tab.
let remembered;

export function languageFor(address) {
  const asked = address.searchParams.get("lang");
  if (known.has(asked) && address.searchParams.has("remember")) {
    remembered = asked;
    withStorage(() => localStorage.setItem(KEY, asked));
  }
  const accepted = navigator.languages.flatMap((each) => [each, [...known].find((own) => baseOf(own) === baseOf(each))]);
  const stored = withStorage(() => localStorage.getItem(KEY));
  return [asked, remembered, stored, ...accepted, ...known].find((each) => known.has(each));
}
