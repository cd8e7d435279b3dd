// Keeps one whole build for use offline. A new build is taken up only when all of it has come.
// It also takes what other apps share with this one, so that the site's host never gets it.
const APP = {{ app|tojson }};
// By path, the hash that a file must have. Text has none, since some hosts alter it on the way.
const FILES = {{ files|tojson(indent=2) }};
// The same for the files that are kept only once they have been asked for.
const KEPT_ON_USE = {{ on_use|tojson(indent=2) }};
const SHARE_TARGET = {{ share_target|tojson }};
const HOLDING_SECONDS = 60;

const PREFIX = `tiewise ${registration.scope} `;
const CACHE = PREFIX + APP;
const addressOf = (path) => new URL(path, registration.scope).href;
const ADDRESSES = new Set(Object.keys(FILES).map(addressOf));

async function fetched(path, integrity) {
  // A folder is named for its content, so an older build's copy is as good.
  const isInAFolder = path.includes("/") && path !== "./";
  const earlier = isInAFolder && (await caches.match(addressOf(path)));
  if (earlier) return earlier;
  const afresh = () => fetch(path, { integrity, cache: "reload" });
  // The browser's cache may hold a file that was taken while it was being uploaded.
  const response = await (isInAFolder ? fetch(path, { integrity }).catch(afresh) : afresh());
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const content = await response.blob();
  if (path === "./" && !(await content.text()).includes(APP)) throw new Error("the page is of another build");
  // A response that was redirected could not answer a navigation.
  return new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

const olderCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
const stemOf = (path) => path.split("/").pop().split(".")[0];

// The files kept on use of which an older build has its own copy. The stored events may need them.
async function usedBefore() {
  const kept = await Promise.all((await olderCaches()).map(async (name) => (await caches.open(name)).keys()));
  const stems = kept.flat().map(({ url }) => stemOf(url));
  return Object.entries(KEPT_ON_USE).filter(([path]) => stems.includes(stemOf(path)));
}

async function install() {
  const files = [...Object.entries(FILES), ...(await usedBefore())];
  const responses = await Promise.all(files.map((file) => fetched(...file)));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([path], at) => cache.put(path, responses[at])));
  await skipWaiting();
}

async function activate() {
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
  await clients.claim();
}

async function keptOnUse(path) {
  const response = await fetched(path, KEPT_ON_USE[path]);
  await (await caches.open(CACHE)).put(path, response.clone());
  return response;
}

// What was shared is held in memory alone, until the page that opens for it asks.
let received = null;
let stopHolding;

async function receive(event) {
  const form = await event.request.formData();
  const text = [form.get("text"), form.get("url")].filter(Boolean).join("\n");
  received = { text, files: form.getAll("file").filter((file) => file.name) };
  // Or else the browser might stop this script before then.
  event.waitUntil(new Promise((resolve) => { stopHolding = resolve; setTimeout(resolve, HOLDING_SECONDS * 1000); }));
  return Response.redirect(addressOf("./#/?received"), 303);
}

addEventListener("message", ({ ports: [page] }) => {
  page.postMessage(received);
  received = null;
  stopHolding?.();
});
addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/index\.html$/, "");
  if (event.request.method === "POST" && address === addressOf(SHARE_TARGET)) return event.respondWith(receive(event));
  if (event.request.method !== "GET") return;
  const onUse = Object.keys(KEPT_ON_USE).find((path) => addressOf(path) === address);
  if (onUse) return event.respondWith(keptOnUse(onUse));
  if (!ADDRESSES.has(address)) return;
  event.respondWith(caches.match(address, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
