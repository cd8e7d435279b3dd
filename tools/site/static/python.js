// The page's side of the worker. One request is answered at a time, and one that is no longer wanted is dropped.
import { REQUEST_SECONDS } from "./build.js";
import { showProgress } from "./status.js";

// Stopping work costs the worker and what it remembers, so work that is nearly done may finish.
const GRACE_SECONDS = 5;
// A download that brings nothing for so long has failed.
const STALL_SECONDS = 15;
// From the end of the download until Python has started, on the slowest phone.
const START_SECONDS = 120;
let worker;
let starting;
let isStarted = false;
let queue = Promise.resolve();
// Aborted as soon as a page has to wait for the files that are being made.
let downloads = new AbortController();

// `trouble` names the message for it, in the page's `[data-trouble]`.
const failure = (trouble, cause) => Object.assign(new Error(`${trouble}: ${cause}`), { trouble });

export const isReady = () => isStarted;

export function start() {
  starting ??= startWorker();
  return starting;
}

async function startWorker() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  await nextReply({ seconds: START_SECONDS, overdue: "runtime", loading: "runtime" });
  isStarted = true;
}

// A download has no time limit: a large report takes minutes on a phone. It gives way to a page that waits.
export function ask(request, { signal, isDownload }) {
  if (!isDownload) {
    downloads.abort(failure("interrupted", request.address));
    downloads = new AbortController();
  }
  const limits = isDownload ? { signal: downloads.signal } : { signal, seconds: REQUEST_SECONDS, overdue: "timeout" };
  const turn = queue.then(async () => {
    await start();
    signal?.throwIfAborted();
    worker.postMessage(request);
    return nextReply(limits);
  });
  queue = turn.catch(() => {});
  return turn;
}

// Waits for the worker's reply, and shows the progress of any part that it loads on the way. The work itself has
// `seconds`, and then fails with the trouble `overdue`. `loading` is the part that is being loaded already.
function nextReply({ seconds, overdue, signal, loading }) {
  let limit, grace, onAbort;
  return new Promise((resolve, reject) => {
    const giveUp = (error) => {
      stop();
      reject(error);
    };
    const allow = (allowed, trouble) => {
      clearTimeout(limit);
      if (allowed) limit = setTimeout(giveUp, allowed * 1000, failure(trouble, `nothing in ${allowed} s`));
    };
    const onProgress = ({ part, share }) => {
      showProgress(share);
      if (share < 1) allow(STALL_SECONDS, part);
      else allow(seconds, overdue);
    };
    if (loading) onProgress({ part: loading, share: 0 });
    else allow(seconds, overdue);
    onAbort = () => { grace = setTimeout(giveUp, GRACE_SECONDS * 1000, signal.reason); };
    if (signal?.aborted) onAbort();
    signal?.addEventListener("abort", onAbort);
    worker.onerror = ({ message }) => giveUp(failure(loading ?? "failure", message));
    worker.onmessage = ({ data }) => {
      if (data.progress) onProgress(data.progress);
      else if (!data.trouble) resolve(data);
      // Python has not started, or may not have survived, as after running out of memory.
      else if (loading || data.trouble === "failure") giveUp(failure(data.trouble, data.cause));
      else reject(failure(data.trouble, data.cause));
    };
  }).finally(() => {
    [limit, grace].forEach(clearTimeout);
    signal?.removeEventListener("abort", onAbort);
    showProgress(null);
  });
}

function stop() {
  worker.terminate();
  starting = undefined;
  isStarted = false;
}
