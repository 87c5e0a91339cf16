// Starts PyScript, and gives py/patience/ui/platform/runtime.py what it needs from outside Python.

import { database, removeStandIn } from "./database.js";
import { download, downloads, fractionDone, importModule } from "./download.js";
import { embedded, tellHost } from "./frame.js";
import { interpreter } from "./interpreter.js";
import { prepareOffline } from "./offline.js";
import { FILES, PICTURES, PYSCRIPT_CONFIG, SITE } from "./release.js";
import { loadSolver, solverArchive, startWorker } from "./solver.js";

const siteUrl = new URL("../../", import.meta.url).href;
const config = {
  ...PYSCRIPT_CONFIG,
  interpreter: new URL(PYSCRIPT_CONFIG.interpreter, import.meta.url).href,
};

/** Resolves once the game can be played. */
export async function start(showProgress, language, words) {
  downloads.addEventListener("progress", () => showProgress(fractionDone()));
  const winnable = download("deals.json").then((bytes) => new TextDecoder().decode(bytes));
  /** @type {(value?: unknown) => void} */
  let announceOffline = () => {};
  const playable = new Promise((started, reject) => {
    globalThis.patienceRuntime = {
      siteUrl,
      site: SITE,
      embedded,
      tellHost,
      database,
      startWorker: () => startWorker(config),
      loadSolver,
      winnable,
      exercises,
      get language() {
        return language.code;
      },
      languages: language.codes,
      preferredLanguage: language.preferred,
      catalogue: words,
      async setLanguage(code) {
        const json = await language.set(code);
        globalThis.patienceRuntime.catalogue = Promise.resolve(json);
        return json;
      },
      offlineReady: new Promise((resolve) => (announceOffline = resolve)),
      started,
      failed: (reason) => reject(new Error(reason)),
    };
  });
  await Promise.all([playable, interpreter, winnable, runPyScript()]);
  // A visitor to somebody else's page has not asked to keep a copy of ours.
  if (embedded) holdLateFiles();
  else prepareOffline(siteUrl, announceOffline, holdLateFiles);
}

/** @type {Promise<string> | null} */
let exercisesText = null;

/** The lessons and puzzles, which are kept once they arrive. */
function exercises() {
  exercisesText ??= textInTime("exercises.json");
  exercisesText.catch(() => (exercisesText = null));
  return exercisesText;
}

/** @param {string} name */
async function textInTime(name) {
  const timeUp = new Promise((_, reject) => setTimeout(reject, 15_000, new Error(`${name}: late`)));
  return new TextDecoder().decode(await Promise.race([download(name), timeUp]));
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
  removeStandIn();
  // This does nothing unless the script broke before it could report.
  globalThis.patienceRuntime.failed("Python stopped before the game began");
}

/** @type {HTMLImageElement[]} */
const heldPictures = [];

/** For a page that sw.js does not keep, whose files may leave the host with the next release. */
function holdLateFiles() {
  Promise.allSettled([solverArchive(), exercises()]);
  for (const path of heldPictures.length ? [] : PICTURES) {
    heldPictures.push(Object.assign(new Image(), { src: new URL(path, import.meta.url) }));
  }
}
