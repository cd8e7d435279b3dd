// The page's side of the worker. One request is answered at a time, and one that is no longer wanted is dropped.
import { REQUEST_SECONDS } from "./build.js";

// Stopping work costs the worker and what it remembers, so work that is nearly done may finish.
const GRACE_SECONDS = 5;
let worker;
let starting;
let isStarted = false;
let queue = Promise.resolve();

// `trouble` names the message for it, in the page's `[data-trouble]`.
const failure = (trouble, cause) => Object.assign(new Error(`${trouble}: ${cause}`), { trouble });

export const isReady = () => isStarted;

export function start() {
  starting ??= new Promise((resolve, reject) => {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => reject(failure("runtime", message));
    worker.onmessage = ({ data }) => {
      if (data.trouble) reject(failure(data.trouble, data.cause));
      else if (data.isReady) resolve();
      else showProgress(data.share);
    };
    showProgress(0);
  }).then(
    () => {
      isStarted = true;
      dispatchEvent(new Event("python-started"));
    },
    (error) => {
      stop();
      throw error;
    },
  ).finally(() => showProgress(null));
  return starting;
}

// `isPatient` lifts the time limit: a large report takes minutes on a phone, and burdens nobody else.
export function ask(request, { signal, isPatient }) {
  const turn = queue.then(async () => {
    await start();
    signal?.throwIfAborted();
    return answerTo(request, signal, isPatient);
  });
  queue = turn.catch(() => {});
  return turn;
}

function answerTo(request, signal, isPatient) {
  const timers = [];
  let onAbort;
  return new Promise((resolve, reject) => {
    const giveUp = (error) => {
      stop();
      reject(error);
    };
    const after = (seconds, error) => timers.push(setTimeout(giveUp, seconds * 1000, error));
    if (!isPatient) after(REQUEST_SECONDS, failure("timeout", request.method));
    onAbort = () => after(GRACE_SECONDS, signal.reason);
    signal?.addEventListener("abort", onAbort);
    worker.onerror = ({ message }) => giveUp(failure("failure", message));
    worker.onmessage = ({ data }) => {
      if (!data.trouble) resolve(data);
      // Python may not have survived, as after running out of memory.
      else if (data.trouble === "failure") giveUp(failure(data.trouble, data.cause));
      else reject(failure(data.trouble, data.cause));
    };
    worker.postMessage(request);
  }).finally(() => {
    timers.forEach(clearTimeout);
    signal?.removeEventListener("abort", onAbort);
  });
}

function stop() {
  worker.terminate();
  starting = undefined;
  isStarted = false;
}

let shownShare = null;
function showProgress(share) {
  shownShare = share;
  const line = document.getElementById("loading");
  line.hidden = share === null;
  // Once all is downloaded, Python starts, and tells nothing of how far it is.
  if (share < 1) line.control.value = share ?? 0;
  else line.control.removeAttribute("value");
}
addEventListener("pageshow", () => showProgress(shownShare));
