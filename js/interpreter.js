// What PyScript takes for Pyodide, in the page and in the worker: the real one, started from a
// memory snapshot in which our Python is already imported, or else in the ordinary way.

import "./engine.js";
import "./database.js";
import { DownloadError, download, importModule, runScript } from "./download.js";
import { compiled, later, snapshot } from "./head-start.js";
import { LOCK_FILE, PYODIDE_VERSION } from "./release.js";
import { restore, withPristineMemory } from "./snapshot.js";

const STANDARD_LIBRARY = "python_stdlib.zip";

export const version = PYODIDE_VERSION;

export let usesSnapshot = true;

/** Starts as this module loads, without waiting for PyScript to ask. */
export const interpreter = start();
interpreter.catch(() => {}); // it may fail before anyone asks

/** In the page, the loader reports a failure. PyScript would only throw it again, uncaught. */
export const loadPyodide = () =>
  globalThis.document ? interpreter.catch(() => new Promise(() => {})) : interpreter;

async function start() {
  const [pyodide] = await Promise.all([importModule("pyodide.js"), runScript("pyodide.asm.js")]);
  const createModule = globalThis.createPyodideModule;
  if (!createModule) throw new DownloadError("pyodide.asm.js", "damaged");
  try {
    const python = await boot(pyodide, new ArrayBuffer(0), {
      _loadSnapshot: new Uint8Array(0),
      createPyodideModule: withPristineMemory(createModule, async (module, pristine) => {
        const buffer = await snapshot;
        module.API.restoreSnapshot = () => restore(module, pristine, buffer);
      }),
    });
    withoutWritingPyScript(python);
    if (later) await addModules(python, later);
    return python;
  } catch (error) {
    await compiled; // if that is what failed, there is no other way to start
    console.warn("Starting Python without its snapshot:", error);
    usesSnapshot = false;
  }
  const [library, app] = await Promise.all([STANDARD_LIBRARY, "patience.zip"].map(download));
  const python = await boot(pyodide, library, { createPyodideModule: createModule });
  python.FS.writeFile("/lib/patience.zip", new Uint8Array(app));
  python.runPython("import sys; sys.path.append('/lib/patience.zip')");
  return python;
}

/** PyScript has Python write out its package at every start, but the snapshot holds it compiled. */
function withoutWritingPyScript(python) {
  const writing = /^ *(_path = _Path\(|_path\.(write_text|mkdir)\(|if not _os\.path\.).*\n/gm;
  const { runPythonAsync } = python;
  python.runPythonAsync = (code, ...rest) => runPythonAsync(code.replace(writing, ""), ...rest);
}

/**
 * Makes the modules importable that the snapshot leaves out.
 * @param {any} python
 * @param {Promise<ArrayBuffer>} archive
 */
export async function addModules(python, archive) {
  python.FS.writeFile("/lib/patience.zip", new Uint8Array(await archive));
  // The snapshot remembers where each module lay in the whole archive.
  python.runPython("__import__('zipimport').zipimporter('/lib/patience.zip').invalidate_caches()");
}

/** Runs Pyodide's loader, which would download for itself and hang if instantiation failed. */
async function boot(pyodide, library, options) {
  const indexURL = new URL("downloaded/", import.meta.url).href;
  const { fetch } = globalThis;
  const { instantiateStreaming, Module } = WebAssembly;
  try {
    WebAssembly.Module = compilingOnce(Module);
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (address, ...rest) => {
        if (!String(address).startsWith(indexURL)) return fetch(address, ...rest);
        return new Response(String(address).endsWith(STANDARD_LIBRARY) ? library : null);
      };
      WebAssembly.instantiateStreaming = async (_, imports) => {
        try {
          const module = await compiled;
          return { module, instance: await WebAssembly.instantiate(module, imports) };
        } catch (error) {
          reject(error);
          throw error;
        }
      };
      pyodide
        .loadPyodide({ indexURL, lockFileContents: LOCK_FILE, ...options })
        .then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    Object.assign(WebAssembly, { instantiateStreaming, Module });
  }
}

/** Pyodide compiles a tiny module for each JavaScript function it links, and most are alike. */
function compilingOnce(Module) {
  const modules = new Map();
  return new Proxy(Module, {
    construct(_, [bytes]) {
      const key = new Uint8Array(bytes).join();
      if (!modules.has(key)) modules.set(key, new Module(bytes));
      return modules.get(key);
    },
  });
}
