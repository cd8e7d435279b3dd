// The page's side of the worker. One request is answered at a time, and one that is no longer wanted is dropped.
import { FIRST_BUNDLES, LATER_PARTS, PYODIDE_FILES, REQUEST_SECONDS } from "./build.js";
import { download } from "./download.js";
import { showProgress } from "./status.js";

// Stopping work costs the worker and what it remembers, so work that is nearly done may finish.
const GRACE_SECONDS = 5;
// From the end of the download until Python has started, on the slowest phone.
const START_SECONDS = 120;
let worker;
let starting;
let isStarted = false;
let wasStarted = false;
let queue = Promise.resolve();
// Aborted as soon as a page has to wait for the files that are being made.
let downloads = new AbortController();

// `trouble` names the message for it, in the page's `[data-trouble]`.
const failure = (trouble, cause) => Object.assign(new Error(`${trouble}: ${cause}`), { trouble });

export const isReady = () => isStarted;
export const hasEverStarted = () => wasStarted;
// The addresses of the later parts that have been needed.
export const partsNeeded = new Set();

export function start() {
  starting ??= startWorker();
  return starting;
}

async function startWorker() {
  const own = (worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
  const [failed, overdue] = [new AbortController(), new AbortController()];
  const deliver = (name, content) => own.postMessage({ name, content }, [content]);
  // Pyodide starts while the bundles are still coming.
  const downloaded = download([PYODIDE_FILES, FIRST_BUNDLES], deliver, failed).then(() => {
    setTimeout(() => overdue.abort(new Error("Python has not started")), START_SECONDS * 1000);
  });
  try {
    await Promise.all([downloaded, nextReply({ signal: overdue.signal })]);
    isStarted = wasStarted = true;
  } catch (cause) {
    failed.abort();
    stop();
    throw failure("runtime", cause);
  } finally {
    showProgress(null);
  }
}

// A download has no time limit: a large report takes minutes on a phone. It gives way to a page that waits.
export function ask(request, { signal, isDownload }) {
  if (!isDownload) {
    downloads.abort(failure("interrupted", request.address));
    downloads = new AbortController();
  }
  const limits = isDownload ? { signal: downloads.signal } : { signal, seconds: REQUEST_SECONDS };
  const turn = queue.then(async () => {
    await start();
    signal?.throwIfAborted();
    return answerTo(request, limits);
  });
  queue = turn.catch(() => {});
  return turn;
}

// Asks the worker, and asks again with each later part that the view turns out to need.
async function answerTo(request, limits, bundle) {
  worker.postMessage({ request, bundle });
  const reply = await nextReply(limits);
  const part = reply.needed_part;
  if (!part) return reply;
  partsNeeded.add(new URL(LATER_PARTS[part].path, import.meta.url).href);
  let needed;
  await download([{ [part]: LATER_PARTS[part] }], (_, content) => { needed = content; })
    .catch((cause) => { throw failure(part, cause); })
    .finally(() => showProgress(null));
  return answerTo(request, limits, needed);
}

// Stops the worker if it takes over `seconds`, or goes on for long after the `signal`.
function nextReply({ seconds, signal }) {
  const [own, timers] = [worker, []];
  let onAbort;
  return new Promise((resolve, reject) => {
    const giveUp = (error) => {
      if (own === worker) stop();
      reject(error);
    };
    const after = (delay, error) => timers.push(setTimeout(giveUp, delay * 1000, error));
    if (seconds) after(seconds, failure("timeout", `${seconds} s`));
    onAbort = () => after(GRACE_SECONDS, signal.reason);
    if (signal?.aborted) onAbort();
    signal?.addEventListener("abort", onAbort);
    worker.onerror = ({ message }) => giveUp(failure("failure", message));
    worker.onmessage = ({ data }) => {
      if (!data.trouble) resolve(data);
      // Python may not have survived, as after running out of memory.
      else if (data.trouble === "failure") giveUp(failure(data.trouble, data.cause));
      else reject(failure(data.trouble, data.cause));
    };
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
