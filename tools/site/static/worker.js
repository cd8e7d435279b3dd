// Runs the views in Python, away from the page's own thread.
import { DOWNLOADS, LATER_PARTS } from "./build.js";
import { EVERY_EVENT, basisOf, readEvents, writeChanges } from "./database.js";

// Python gets no `fetch`, so the worker keeps its own.
const fetchFile = self.fetch.bind(self);
const failing = (trouble) => (cause) => { throw Object.assign(new Error(cause), { trouble }); };

// Downloads and unpacks files side by side, and tells the page of the progress. Gives a promise for each name.
function download(part, files) {
  const total = Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
  let received = 0;
  const count = (chunk, stream) => {
    received += chunk.length;
    postMessage({ progress: { part, share: received / total } });
    stream.enqueue(chunk);
  };
  const contentAt = async (path) => {
    const response = await fetchFile(path);
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    return new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  };
  postMessage({ progress: { part, share: 0 } });
  return Object.fromEntries(Object.entries(files).map(([name, { path }]) => [name, contentAt(path).catch(failing(part))]));
}

const moduleOf = async (content) => import(URL.createObjectURL(new Blob([await content], { type: "text/javascript" })));

function install(pyodide, archive) {
  pyodide.unpackArchive(archive, "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
}

async function startPyodide(files) {
  const [{ loadPyodide }, { default: createPyodideModule }, wasm] = await Promise.all([
    moduleOf(files["pyodide.mjs"]),
    moduleOf(files["pyodide.asm.mjs"]),
    files["pyodide.asm.wasm"],
  ]);
  // Pyodide would wait for ever in a browser that is too old for it.
  if (!WebAssembly.validate(wasm)) throw new Error("this browser's WebAssembly is too old");
  // Pyodide takes its files only by fetching them. It gets what was downloaded, and can ask for nothing else.
  self.fetch = async (address) => {
    const content = await files[String(address).split("/").pop()];
    return new Response(content, { status: content ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await loadPyodide({ indexURL: new URL(".", import.meta.url).href, createPyodideModule });
  self.fetch = undefined;
  return pyodide;
}

async function startPython() {
  const files = download("runtime", DOWNLOADS);
  const [pyodide] = await Promise.all([startPyodide(files), ...Object.values(files)]);
  for (const archive of ["libraries.zip", "tiewise.zip"]) install(pyodide, await files[archive]);
  const [host, laterParts] = ["host", "later_parts"].map((name) => pyodide.pyimport(`tiewise.web.device.${name}`));
  for (const [name, { packages }] of Object.entries(LATER_PARTS)) laterParts.expect_part(name, packages);
  return { pyodide, host };
}

// A byte past the limit is enough for the refusal.
async function contentsOf(files, mostBytes) {
  const contents = [];
  let room = mostBytes + 1;
  for (const file of files) {
    contents.push(new Uint8Array(await file.slice(0, room).arrayBuffer().catch(failing("file"))));
    room -= contents.at(-1).length;
  }
  return contents;
}

async function answer({ pyodide, host }, request) {
  const files = await contentsOf(request.files, host.MOST_BYTES);
  const event = host.event_in(request.method, request.address) ?? "";
  const { records, pages } = await readEvents(event);
  const given = [{ ...request, files }, records, pages].map((each) => pyodide.toPy(each));
  const answered = host.answer(...given);
  const { changes, lists_events, needed_part, ...reply } = answered.toJs({
    dict_converter: Object.fromEntries,
    create_pyproxies: false,
  });
  for (const proxy of [...given, answered]) proxy.destroy();
  if (needed_part) {
    install(pyodide, await download(needed_part, { archive: LATER_PARTS[needed_part] }).archive);
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
    return answer({ pyodide, host }, request);
  }
  const hasChanges = changes.length > 0;
  const recordsNow = hasChanges ? await writeChanges(changes) : records;
  return { ...reply, hasChanges, basis: basisOf(lists_events ? EVERY_EVENT : event, recordsNow) };
}

const tell = (trouble) => (error) => postMessage({ trouble: error.trouble ?? trouble, cause: String(error) });

startPython().then((python) => {
  onmessage = ({ data }) => answer(python, data).then((reply) => postMessage(reply), tell("failure"));
  postMessage({ isReady: true });
}).catch(tell("runtime"));
