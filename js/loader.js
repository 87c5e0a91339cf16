// Shows how loading is going, and why it failed. A classic script in older syntax, with no
// imports, so that it can still speak where modules cannot load. It may run before the page is
// parsed, which a stalled style sheet holds up.
/* global language, say */

const STALL_SECONDS = 30;
const REFRESH_SECONDS = 5;
const DOWNLOAD_SHARE = 0.9; // of the bar; the rest is Python starting

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(() => string) | null} Put into words as it is shown, as the catalogue may come later. */
let problem = null;
let stall = 0;
let settled = false;

/** @param {Error & Partial<import("./download.js").DownloadError>} error */
function explain({ kind, file, status, message }) {
  switch (kind) {
    case "unreachable":
      return say("{file} could not be downloaded (the connection failed).", { file });
    case "refused":
      return say("{file} could not be downloaded (the server answered {status}).", { file, status });
    case "lost":
      return say("{file} could not be downloaded (the connection was lost).", { file });
    case "damaged":
      return say("{file} could not be downloaded (it arrived damaged).", { file });
    case "unloaded":
      return say("{file} could not be loaded.", { file });
    default:
      return say("It stopped with this error: {error}", { error: message });
  }
}

/** Why the game cannot run here at all, or "". */
function obstacle() {
  // The first came with Safari 16.4 and Chrome 111, and the second with Firefox 121.
  if (!("isWellFormed" in String.prototype) || !CSS.supports("selector(:has(a))")) {
    return say("This browser is too old: it needs Safari 16.4, Chrome 112, Firefox 121 or newer.");
  }
  if (typeof WebAssembly !== "object") {
    return say("This browser has no WebAssembly, or has it turned off.");
  }
  if (location.protocol === "file:") {
    return say("It must come from a web server, not straight from a file.");
  }
  if (self.origin === "null") return say("Its frame's sandbox does not include allow-same-origin.");
  // The builder ends the style sheet with this.
  if (!getComputedStyle(document.documentElement).getPropertyValue("--whole")) {
    return say("Its style sheet could not be downloaded.");
  }
  return "";
}

function show() {
  if (!byId("retry") || (settled && !problem)) return;
  const text = problem ? `${say("The game could not start.")} ${problem()}` : say("Loading…");
  if (byId("loading-text").textContent !== text) byId("loading-text").textContent = text;
  byId("retry").hidden = !problem;
}

/** @param {() => string} reason */
function showError(reason) {
  if (!byId("retry")) makeBarePage();
  problem = reason;
  byId("table").dataset.state = "error";
  show();
}

/** For when the page's own body was never reached. */
function makeBarePage() {
  settled = true;
  stop();
  document.body = document.createElement("body");
  document.body.innerHTML = '<div id="table"></div><p id="loading-text" role="alert"></p>';
  const button = Object.assign(document.createElement("button"), { id: "retry", onclick: retry });
  document.body.appendChild(button).textContent = say("Retry");
}

/** A stall is not final: if bytes arrive after all, loading goes on. */
function awaitProgress() {
  const reason = () => say("Nothing has happened for {seconds} seconds.", { seconds: STALL_SECONDS });
  clearTimeout(stall);
  stall = setTimeout(showError, STALL_SECONDS * 1000, reason);
}

/** @param {number} fraction */
function showProgress(fraction) {
  if (settled) return;
  if (problem) {
    problem = null;
    byId("table").dataset.state = "loading";
    show();
  }
  const bar = /** @type {HTMLProgressElement} */ (byId("loading-bar"));
  const value = Math.floor(fraction * DOWNLOAD_SHARE * 100) / 100; // each change costs a frame
  if (value > bar.value) bar.value = value;
  awaitProgress();
}

/**
 * A reload alone would take a damaged script or style sheet from the browser's cache again.
 * @param {Event} event
 */
async function retry(event) {
  event.preventDefault();
  byId("retry").hidden = true;
  byId("loading-text").textContent = say("Loading…");
  const tags = "script[src], link[rel=stylesheet], link[rel=modulepreload], link[as=script]";
  const refreshed = [...document.querySelectorAll(tags)].map((tag) =>
    fetch(String(tag.getAttribute("src") || tag.getAttribute("href")), { cache: "reload" })
      .then((response) => response.blob())
      .catch(() => {}),
  );
  const timeUp = new Promise((resolve) => setTimeout(resolve, REFRESH_SECONDS * 1000));
  await Promise.race([Promise.all(refreshed), timeUp]);
  location.reload();
}

async function load() {
  // Without its catalogue the game is still playable, in English.
  const words = language.set(language.preferred()).catch((error) => {
    console.warn("The language could not be downloaded:", error);
    return language.giveUp();
  });
  if (document.readyState === "loading") {
    await new Promise((parsed) => document.addEventListener("readystatechange", parsed));
  }
  if (settled) return;
  document.documentElement.dataset.loader = "running";
  language.adoptPage();
  language.onChange = show;
  show();
  byId("retry").onclick = retry;
  // It is a link, so as to work with no script at all.
  byId("retry").addEventListener("keydown", (event) => event.key === " " && retry(event));
  if (obstacle()) return showError(obstacle);
  const page = await import("./page.js").catch((error) => console.warn(error));
  if (!page) return showError(() => say("Its scripts could not be loaded."));
  await page.start(showProgress, language, words);
  problem = null;
  byId("retry").hidden = true;
  /** @type {HTMLProgressElement} */ (byId("loading-bar")).value = 1;
}

// From here on this page explains itself, so <patience-game> need not.
if (parent !== self) parent.postMessage({ patience: "loading" }, "*");
awaitProgress();
load()
  .catch((error) => showError(() => explain(error)))
  .then(() => {
    settled = true;
    clearTimeout(stall);
  });
