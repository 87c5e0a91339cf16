// Starts PyScript, and gives py/patience/ui/platform/runtime.py what it needs from outside Python.

import { addressOf, download, downloads, fractionDone, importModule } from "./download.js";
import { embedded, tellHost } from "./frame.js";
import { interpreter } from "./interpreter.js";
import { keep, prepareOffline } from "./offline.js";
import { FILES, PYSCRIPT_CONFIG } from "./release.js";

const WORKER_START_SECONDS = 120;

const siteUrl = new URL("../../", import.meta.url).href;
const config = {
  ...PYSCRIPT_CONFIG,
  interpreter: new URL(PYSCRIPT_CONFIG.interpreter, import.meta.url).href,
};

/** Resolves once the game can be played. */
export async function start(showProgress, language, words) {
  downloads.addEventListener("progress", () => showProgress(fractionDone()));
  const winnable = download("data/winnable.json").then((bytes) => new TextDecoder().decode(bytes));
  let announceOffline;
  const playable = new Promise((started, reject) => {
    globalThis.patienceRuntime = {
      siteUrl,
      embedded,
      tellHost,
      startWorker,
      winnable,
      get language() {
        return language.code;
      },
      languages: language.codes,
      catalogue: words,
      async setLanguage(code) {
        const json = await language.set(code);
        globalThis.patienceRuntime.catalogue = Promise.resolve(json);
        keep();
        return json;
      },
      offlineReady: new Promise((resolve) => (announceOffline = resolve)),
      started,
      failed: (reason) => reject(new Error(reason)),
    };
  });
  await Promise.all([playable, interpreter, winnable, runPyScript()]);
  // A visitor to somebody else's page has not asked to keep a copy of ours.
  if (!embedded) prepareOffline(siteUrl, announceOffline);
}

/** Resolves when PyScript has run the page's script, which says for itself whether it started. */
async function runPyScript() {
  const script = document.createElement("script");
  script.type = "py";
  script.setAttribute("config", JSON.stringify(config));
  script.setAttribute("target", "table"); // or PyScript adds an element for output
  script.textContent = "from patience.ui.main import start\nawait start()";
  // PyScript loads its plugins for MicroPython as well, unless told otherwise.
  const microPython = document.createElement("mpy-config");
  microPython.textContent = JSON.stringify({ plugins: config.plugins });
  document.head.append(script, microPython);
  const done = new Promise((resolve) => script.addEventListener("py:done", resolve));
  // Every chunk is asked for here, as PyScript would hang if it missed one.
  await Promise.all(
    Object.keys(FILES)
      .filter((name) => name.startsWith("pyscript/"))
      .map(importModule),
  );
  await done;
  // This does nothing unless the script broke before it could report.
  globalThis.patienceRuntime.failed("Python stopped before the game began");
}

/** Resolves to a function that passes a request to the worker and resolves to its answer. */
async function startWorker() {
  const { PyWorker } = await importModule("pyscript/core.js");
  const worker = await new Promise((resolve, reject) => {
    setTimeout(reject, WORKER_START_SECONDS * 1000, new Error("the solver took too long to start"));
    const options = { config, version: config.interpreter, async: true };
    PyWorker(addressOf("worker.py"), options).then(resolve, reject);
  });
  return (request) => worker.sync.handle(request);
}
