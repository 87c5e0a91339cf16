// What PyScript takes for Pyodide, in the page and in the worker: the real one, started from a
// memory snapshot in which our Python is already imported, or else in the ordinary way.

import "./no-database.js";
import { download, importModule, read, request } from "./download.js";
import { LOCK_FILE, PYODIDE_VERSION } from "./release.js";
import { restore, withPristineMemory } from "./snapshot.js";

const LAYERS = ["python.bin", "page.bin", ...(globalThis.document ? [] : ["solver.bin"])];
const WASM = "pyodide.asm.wasm";
const STANDARD_LIBRARY = "python_stdlib.zip";

export const version = PYODIDE_VERSION;

/** Starts as this module loads, without waiting for PyScript to ask. */
export const interpreter = start();

export const loadPyodide = () => interpreter;

async function start() {
  const layers = Promise.all(LAYERS.map(download));
  layers.catch(() => {}); // looked at below, unless something else fails first
  const [compiled, pyodide, { default: createModule }] = await Promise.all([
    compile(),
    importModule("pyodide.js"),
    importModule("pyodide.asm.js"),
  ]);
  try {
    const buffers = await layers;
    return await boot(pyodide, compiled, new ArrayBuffer(0), {
      _loadSnapshot: new Uint8Array(0),
      createPyodideModule: withPristineMemory(createModule, (module, pristine) => {
        module.API.restoreSnapshot = () => restore(module, pristine, buffers);
      }),
    });
  } catch (error) {
    console.warn("Starting Python without its snapshot:", error);
  }
  const [library, app] = await Promise.all([STANDARD_LIBRARY, "patience.zip"].map(download));
  const python = await boot(pyodide, compiled, library, { createPyodideModule: createModule });
  python.FS.writeFile("/lib/patience.zip", new Uint8Array(app));
  python.runPython("import sys; sys.path.append('/lib/patience.zip')");
  return python;
}

async function compile() {
  const response = await request(WASM);
  // Compiling from the response lets the browser cache the result, but needs the right type.
  const streamed =
    response.headers.get("Content-Type") === "application/wasm" &&
    WebAssembly.compileStreaming(response.clone()).catch(() => null);
  const bytes = await read(WASM, response);
  return (await streamed) || WebAssembly.compile(bytes);
}

/** Runs Pyodide's loader, which would download for itself and hang if instantiation failed. */
async function boot(pyodide, compiled, library, options) {
  const indexURL = new URL("downloaded/", import.meta.url).href;
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (address, ...rest) => {
        if (!String(address).startsWith(indexURL)) return fetch(address, ...rest);
        return new Response(String(address).endsWith(STANDARD_LIBRARY) ? library : null);
      };
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instance = WebAssembly.instantiate(compiled, imports);
        instance.catch(reject);
        return instance.then((instance) => ({ instance, module: compiled }));
      };
      pyodide.loadPyodide({ indexURL, lockFileContents: LOCK_FILE, ...options }).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
