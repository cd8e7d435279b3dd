// The page's side of the service worker, which a browser offers only over https and on localhost.
const workers = navigator.serviceWorker;
let controller = workers?.controller;
let wasReplaced = false;

workers?.addEventListener("controllerchange", () => {
  wasReplaced ||= Boolean(controller);
  controller = workers.controller;
});

// Whether a newer build has been installed since this page was loaded.
export const isOutdated = () => wasReplaced;

// Called once Python has started, so that its files come from the browser's cache and not a second time.
export async function keepForOffline() {
  try {
    const registration = await workers?.register("service-worker.js");
    await registration?.update();
  } catch (error) {
    console.info("Not kept for use offline, or not checked for a newer build:", error);
  }
}
