// Runs the views in Python, away from the page's own thread.
// The page first sends each of Python's files as `{ name, content }`. Once it is told that Python is ready, it sends
// `{ request, bundle }`, with a bundle only if the last reply named a later part.
import { FIRST_BUNDLES, LATER_PARTS, PYODIDE_FILES } from "./build.js";
import { EVERY_EVENT, basisOf, readEvents, writeChanges } from "./database.js";

const tell = (error) => postMessage({ trouble: error.trouble ?? "failure", cause: String(error) });

// For each file's name, the promise of its content.
function filesFromThePage() {
  const [files, arrivals] = [{}, {}];
  for (const name of Object.keys({ ...PYODIDE_FILES, ...FIRST_BUNDLES })) {
    files[name] = new Promise((resolve) => { arrivals[name] = resolve; });
  }
  onmessage = ({ data }) => arrivals[data.name](data.content);
  return files;
}

const moduleOf = async (content) => import(URL.createObjectURL(new Blob([await content], { type: "text/javascript" })));

// A bundle is a line of JSON with each file's size by its path, and then the files. Python is slow to unpack a zip.
function install(pyodide, bundle) {
  const bytes = new Uint8Array(bundle);
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  let start = bytes.indexOf("\n".charCodeAt()) + 1;
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))))) {
    const path = `${folder}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes.subarray(start, start + size));
    start += size;
  }
  // Python remembers what a folder held. `importlib.invalidate_caches` would itself need a later part.
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
}

async function startPyodide(files) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    moduleOf(files["pyodide.mjs"]),
    moduleOf(files["pyodide.asm.mjs"]),
  ]);
  // Pyodide takes its files only by fetching them. It gets what was downloaded, and can ask for nothing else.
  self.fetch = async (address) => {
    const content = await files[String(address).split("/").pop()];
    return new Response(content, { status: content ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  // Pyodide only logs that a browser is too old for it, and would then wait for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(tell);
  const pyodide = await loadPyodide({ indexURL: new URL(".", import.meta.url).href, createPyodideModule });
  self.fetch = undefined;
  return pyodide;
}

async function startPython() {
  const files = filesFromThePage();
  const pyodide = await startPyodide(files);
  for (const bundle of Object.keys(FIRST_BUNDLES)) install(pyodide, await files[bundle]);
  // What the imports make lasts as long as Python does, so the collector need never look at it.
  pyodide.runPython("import gc; gc.disable()");
  const [host, laterParts] = ["host", "later_parts"].map((name) => pyodide.pyimport(`tiewise.web.device.${name}`));
  pyodide.runPython("gc.freeze(); gc.enable()");
  for (const [name, { packages }] of Object.entries(LATER_PARTS)) laterParts.expect_part(name, packages);
  return { pyodide, host };
}

// A byte past the limit is enough for the refusal.
async function contentsOf(files, mostBytes) {
  const contents = [];
  let room = mostBytes + 1;
  for (const file of files) {
    const content = await file.slice(0, room).arrayBuffer().catch((cause) => {
      throw Object.assign(new Error(cause), { trouble: "file" });
    });
    contents.push(new Uint8Array(content));
    room -= contents.at(-1).length;
  }
  return contents;
}

async function answer({ pyodide, host }, { request, bundle }) {
  if (bundle) install(pyodide, bundle);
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
  if (needed_part) return { needed_part };
  const hasChanges = changes.length > 0;
  const recordsNow = hasChanges ? await writeChanges(changes) : records;
  return { ...reply, hasChanges, basis: basisOf(lists_events ? EVERY_EVENT : event, recordsNow) };
}

startPython().then((python) => {
  onmessage = ({ data }) => answer(python, data).then((reply) => postMessage(reply), tell);
  postMessage({ isReady: true });
}).catch(tell);
