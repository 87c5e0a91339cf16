// Asks for the large files. The page runs this as soon as it arrives, so that they download and
// compile while the table is being painted.

import { compile, download, downloads, isWaiting } from "./download.js";

// By this js/solver.js tells a slow worker from one whose download has stalled.
if (!globalThis.document) {
  const report = () => postMessage({ patience: "progress", isWaiting: isWaiting() });
  downloads.addEventListener("progress", report);
}

export const compiled = compile("pyodide.asm.wasm");
export const snapshot = download("snapshot.bin");
/** The worker needs them at once, and the page only if there is no worker. */
export const searches = globalThis.document ? null : download("solver.zip");

// A failure is reported by interpreter.js, which awaits each only when it is needed.
Promise.allSettled([compiled, snapshot, searches]);
