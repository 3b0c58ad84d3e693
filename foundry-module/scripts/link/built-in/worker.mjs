// Runs in a worker: starts Python, then passes JSON text between the page and `browser/worker.py`.
import { parseTar } from "../../../vendor/nanotar/dist/index.mjs";

const RUNTIME = new URL("../../../runtime/", import.meta.url).href;
const TICK_MS = 1_000; // from here, since a hidden page's own timers may fire only once a minute
// Importing makes many objects and no garbage, so the collector is left out of it.
const START = `
import gc
gc.disable()
from fight_or_flight.browser.worker import Worker
handle = Worker().handle
gc.freeze()
gc.enable()
handle`;

class Missing extends Error {}

/** @param {unknown} error */
function giveUp(error) {
  const lines = String(error).trim().split("\n");
  const key = error instanceof Missing ? "built_in.cannot_load" : "built_in.cannot_run";
  postMessage(JSON.stringify({ failed: { key, args: { cause: lines[lines.length - 1].slice(0, 200) } } }));
}

/** @template T @param {Promise<T>} loading */
const needed = (loading) => loading.catch((cause) => Promise.reject(new Missing(String(cause))));

/** @param {Promise<Response>} fetching */
async function found(fetching) {
  const response = await needed(fetching);
  if (!response.ok) throw new Missing(response.url);
  return response;
}

/** @param {string} name */
const read = async (name) => needed((await found(fetch(RUNTIME + name))).blob());

/** @param {Blob} file */
const gunzip = (file) =>
  new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** Pyodide waits for ever if this fails, and some hosts serve WebAssembly under another type. */
function guardCompiling() {
  const { instantiate, instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const response = await found(Promise.resolve(source));
      if (response.headers.get("Content-Type") === "application/wasm")
        return await instantiateStreaming(response, imports);
      return await instantiate(await needed(response.arrayBuffer()), imports);
    } catch (error) {
      giveUp(error);
      throw error;
    }
  };
}

/** @returns {Promise<(event: string) => string>} */
async function startPython() {
  guardCompiling();
  // Python's own unpacking takes half a second longer, and cannot start as early.
  const packages = read("packages.bin").then((file) => needed(gunzip(file)));
  const loading = needed(import(`${RUNTIME}pyodide.mjs`));
  const program = needed(import(`${RUNTIME}pyodide.asm.mjs`));
  const library = read("python_stdlib.zip").then((file) => URL.createObjectURL(file));
  const lock = read("pyodide-lock.json").then((file) => file.text());
  const starting = Promise.all([loading, program, library, lock]).then(
    async ([{ loadPyodide }, { default: createPyodideModule }, stdLibURL, lockFileContents]) => {
      const places = { indexURL: RUNTIME, packageBaseUrl: RUNTIME, stdLibURL, lockFileContents };
      const python = await loadPyodide({
        ...places,
        createPyodideModule,
        env: { PYDANTIC_DISABLE_PLUGINS: "1" },
      });
      URL.revokeObjectURL(stdLibURL);
      return python;
    },
  );
  const [python, archive] = await Promise.all([starting, packages]);
  const files = parseTar(archive);
  const folder = python.runPython("import site; site.getsitepackages()[0]");
  for (const { name, data = "" } of files) {
    python.FS.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${folder}/${name}`, data, { canOwn: name.endsWith(".so") });
  }
  const handle = python.runPython(START);
  // pydantic's core is loaded by now, and its file takes memory.
  for (const { name } of files) if (name.endsWith(".so")) python.FS.unlink(`${folder}/${name}`);
  archive.transfer?.(0); // An idle worker may never collect it.
  return handle;
}

/** @param {(event: string) => string} handle */
function serve(handle) {
  /** @param {string} event */
  const pass = (event) => {
    try {
      const news = handle(event);
      if (news) postMessage(news);
    } catch (error) {
      console.error(error);
      giveUp(error);
    }
  };
  onmessage = ({ data }) => pass(data);
  setInterval(() => pass('{"kind": "tick"}'), TICK_MS);
  postMessage("{}");
}

startPython().then(serve, giveUp);
