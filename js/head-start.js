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
/** The modules that the snapshot leaves out. The page asks for them once play has begun. */
export const later = globalThis.document ? null : download("later.zip");

// A failure is reported by interpreter.js, which awaits each only when it is needed.
Promise.allSettled([compiled, snapshot, later]);
