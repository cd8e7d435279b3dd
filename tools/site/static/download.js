// Downloads Python's files for the worker. The page does it, so that they keep coming while Python is busy.
import { showProgress } from "./status.js";

// A download that brings nothing for so long has failed.
const STALL_SECONDS = 15;
// Drawing the bar for every chunk would slow the download.
const PROGRESS_STEPS = 25;

// Gets one group of files after another, and calls `deliver` with the name and the unpacked content of each file.
// The `controller` ends it early.
export async function download(groups, deliver, controller = new AbortController()) {
  const total = groups.flatMap(Object.values).reduce((sum, { bytes }) => sum + bytes, 0);
  let received = 0;
  let silentSeconds = 0;
  // Counted second by second, so that the time for which a tab was frozen is no stall.
  const clock = setInterval(() => { if (++silentSeconds >= STALL_SECONDS) controller.abort(); }, 1000);

  function count(bytes) {
    received += bytes;
    showProgress(Math.floor(PROGRESS_STEPS * received / total) / PROGRESS_STEPS);
    silentSeconds = 0;
  }

  async function get([name, { path }]) {
    const response = await fetch(new URL(path, import.meta.url), { signal: controller.signal });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        if (!controller.signal.aborted) count(chunk.length);
        stream.enqueue(chunk);
      },
    });
    const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    deliver(name, await new Response(unpacked).arrayBuffer());
  }

  try {
    count(0);
    for (const group of groups) await Promise.all(Object.entries(group).map(get));
  } finally {
    clearInterval(clock);
    controller.abort();
  }
}
