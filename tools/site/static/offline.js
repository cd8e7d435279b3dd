// The page's side of the service worker, which a browser offers only over https and on localhost.
import { partsNeeded } from "./python.js";
import { showThatItWorksOffline } from "./status.js";

const workers = navigator.serviceWorker;
let controller = workers?.controller;
let wasReplaced = false;
let wasChecked = false;

workers?.addEventListener("controllerchange", () => {
  wasReplaced ||= Boolean(controller);
  // A service worker takes over only when it has all the files, but for those that it keeps once it sees them used.
  if (!controller) Promise.allSettled([...partsNeeded].map((part) => fetch(part))).then(() => showThatItWorksOffline(true));
  controller = workers.controller;
});
workers?.getRegistration().then((registration) => {
  if (registration?.active?.scriptURL === new URL("service-worker.js", location).href) showThatItWorksOffline(false);
}, () => {});

// Whether a newer build has been installed since this page was loaded.
export const isOutdated = () => wasReplaced;

// Downloads the rest of the site, or a newer build. Until the site works offline, each call tries again.
export async function keepForOffline() {
  if (controller && wasChecked) return;
  wasChecked = true;
  try {
    const registration = await workers?.register("service-worker.js");
    await registration?.update();
  } catch (error) {
    console.info("Not kept for use offline, or not checked for a newer build:", error);
  }
}
