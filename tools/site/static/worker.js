// Runs the views in Python, away from the page's own thread.
import { DOWNLOADS, PDF_LIBRARY, RUNTIME } from "./build.js";
import { readEvents, writeChanges } from "./database.js";

// Python gets no `fetch`, so the worker keeps its own.
const fetchFile = self.fetch.bind(self);

async function download(path, counter = new TransformStream()) {
  const response = await fetchFile(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function downloadAll() {
  const total = Object.values(DOWNLOADS).reduce((sum, { bytes }) => sum + bytes, 0);
  let received = 0;
  const counter = () => new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      postMessage({ share: received / total });
      stream.enqueue(chunk);
    },
  });
  const named = async ([name, { path }]) => [name, await download(path, counter())];
  return Object.fromEntries(await Promise.all(Object.entries(DOWNLOADS).map(named)));
}

function install(pyodide, archive) {
  pyodide.unpackArchive(archive, "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
}

let hasPdfLibrary = false;
async function installPdfLibrary(pyodide) {
  const archive = await download(PDF_LIBRARY).catch((cause) => {
    throw Object.assign(new Error(cause), { trouble: "pdf" });
  });
  install(pyodide, archive);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  hasPdfLibrary = true;
}

async function startPython() {
  const [files, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    downloadAll(),
    import(`${RUNTIME}pyodide.js`),
    import(`${RUNTIME}pyodide.asm.js`),
  ]);
  // Pyodide would wait for ever in a browser that is too old for it.
  if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw new Error("this browser's WebAssembly is too old");
  // Pyodide takes its files only by fetching them. It gets what was downloaded, and can ask for nothing else.
  self.fetch = async (address) => {
    const content = files[String(address).split("/").pop()];
    return new Response(content, { status: content ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await loadPyodide({ indexURL: new URL(RUNTIME, import.meta.url).href, createPyodideModule });
  self.fetch = undefined;
  for (const archive of ["libraries.zip", "tiewise.zip"]) install(pyodide, files[archive]);
  return { pyodide, host: pyodide.pyimport("tiewise.web.device.host") };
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

async function answer({ pyodide, host }, request) {
  const files = await contentsOf(request.files, host.MOST_BYTES);
  const { records, pages } = await readEvents(host.event_in(request.method, request.address));
  const isAPdf = (file) => host.starts_a_pdf(file.slice(0, host.START_BYTES));
  if (!hasPdfLibrary && [...files, ...Object.values(pages).flat()].some(isAPdf)) await installPdfLibrary(pyodide);
  const given = [{ ...request, files }, records, pages].map((each) => pyodide.toPy(each));
  const answered = host.answer(...given);
  const { changes, ...reply } = answered.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  for (const proxy of [...given, answered]) proxy.destroy();
  if (changes.length) await writeChanges(changes);
  return { ...reply, hasChanges: changes.length > 0 };
}

const tell = (trouble) => (error) => postMessage({ trouble: error.trouble ?? trouble, cause: String(error) });

startPython().then((python) => {
  onmessage = ({ data }) => answer(python, data).then((reply) => postMessage(reply), tell("failure"));
  postMessage({ isReady: true });
}).catch(tell("runtime"));
