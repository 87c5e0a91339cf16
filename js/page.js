// Starts PyScript, and gives py/patience/ui/platform/runtime.py what it needs from outside Python.

import { database, removeStandIn } from "./database.js";
import { download, downloads, fractionDone, importModule, lateFile } from "./download.js";
import { embedded, tellHost } from "./frame.js";
import { addModules, interpreter, usesSnapshot } from "./interpreter.js";
import { prepareOffline } from "./offline.js";
import { FILES, LATER_MODULES, PICTURES, PYSCRIPT_CONFIG, SITE } from "./release.js";
import { startWorker } from "./solver.js";

const siteUrl = new URL("../../", import.meta.url).href;
const config = {
  ...PYSCRIPT_CONFIG,
  interpreter: new URL(PYSCRIPT_CONFIG.interpreter, import.meta.url).href,
};

/** Resolves once the game can be played. */
export async function start(showProgress, language, words) {
  downloads.addEventListener("progress", () => showProgress(fractionDone()));
  const winnable = download(firstDeals()).then(decoded);
  /** @type {(value?: unknown) => void} */
  let announceOffline = () => {};
  /** @type {Error | undefined} The plainer reason, if Python could not start for want of it. */
  let lostFile;
  const playable = new Promise((started, reject) => {
    globalThis.patienceRuntime = {
      siteUrl,
      site: SITE,
      embedded,
      tellHost,
      database,
      qrCode: async (text) => (await importModule("qr.js")).renderSVG(text, { border: 4 }),
      startWorker: () => startWorker(config),
      laterModules: () => laterModules().catch((error) => Promise.reject((lostFile = error))),
      winnable,
      allDeals: () => lateFile("deals.json").then(decoded),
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
      failed: (reason) => reject(lostFile ?? new Error(reason)),
    };
  });
  await Promise.all([playable, interpreter, winnable, runPyScript()]);
  // A visitor to somebody else's page has not asked to keep a copy of ours.
  if (embedded) holdLateFiles();
  else prepareOffline(siteUrl, announceOffline, holdLateFiles);
}

/** @param {ArrayBuffer} bytes */
const decoded = (bytes) => new TextDecoder().decode(bytes);

/** A newcomer needs only one game's deals before play. What is stored may lead to any game. */
function firstDeals() {
  const named = [location.hash, location.search].map((part) => new URLSearchParams(part.slice(1)));
  const given = named.find((parameters) => parameters.has("game"))?.get("game");
  const name = `deals-${given ?? document.documentElement.dataset.game ?? SITE.games[0]}.json`;
  try {
    const prefix = `patience:${new URL(siteUrl).pathname}:`;
    if (Object.keys(localStorage).some((key) => key.startsWith(prefix))) return "deals.json";
  } catch {
    // Storage is denied, so nothing is stored.
  }
  return name in FILES ? name : "deals.json";
}

const exercises = () => lateFile("exercises.json").then(decoded);

/** Makes every module importable in the page, and names those that Python should import now. */
async function laterModules() {
  if (usesSnapshot) await addModules(await interpreter, lateFile("later.zip"));
  return LATER_MODULES;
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
  exercises().catch(() => {});
  for (const path of heldPictures.length ? [] : PICTURES) {
    heldPictures.push(Object.assign(new Image(), { src: new URL(path, import.meta.url) }));
  }
}
