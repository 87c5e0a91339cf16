// Fetches this release's files, and counts the bytes as they arrive.

import { FILES } from "./release.js";

/** Dispatches "progress" whenever `fractionDone()` may have changed. */
export const downloads = new EventTarget();

/** Whether sw.js has the files, which then come too quickly for counting to be worth its cost. */
const isStored = controller() === new URL("../../sw.js", import.meta.url).href;

function controller() {
  try {
    return navigator.serviceWorker.controller.scriptURL;
  } catch {
    return null; // there is none, or even asking is denied
  }
}

let expected = 0;
let received = 0;

export const fractionDone = () => (expected ? received / expected : 0);

export const addressOf = (name) => new URL(FILES[name].path, import.meta.url).href;

/** js/loader.js has the player's words for each kind. */
export class DownloadError extends Error {
  /**
   * @param {string} file
   * @param {"unreachable" | "refused" | "lost" | "damaged" | "unloaded"} kind
   * @param {{status?: number, cause?: unknown}} [details]
   */
  constructor(file, kind, { status, cause } = {}) {
    super(`${file}: ${kind} ${status ?? ""}`.trim(), { cause });
    this.file = file;
    this.kind = kind;
    this.status = status;
  }
}

/** Starts a download. Resolves to a response whose body has not been read. */
async function request(name) {
  expected += FILES[name].size;
  const response = await fetch(addressOf(name)).catch((error) => {
    throw new DownloadError(name, "unreachable", { cause: error });
  });
  if (!response.ok) throw new DownloadError(name, "refused", response);
  return response;
}

/** Compiles from the response where it can, which lets the browser cache the result. */
export async function compile(name) {
  const response = await request(name);
  if (response.headers.get("Content-Type") !== "application/wasm") {
    return WebAssembly.compile(await read(name, response));
  }
  const reading = isStored ? count(FILES[name].size) : read(name, response.clone());
  // If both fail, the download's reason is the plainer one.
  const [bytes, compiled] = await Promise.allSettled([
    reading,
    WebAssembly.compileStreaming(response),
  ]);
  if (compiled.status === "rejected") throw bytes.reason ?? compiled.reason;
  return compiled.value;
}

/** Reads a response to its end, as an ArrayBuffer. */
async function read(name, response) {
  // Our own sizes are used, as Content-Length counts compressed bytes.
  const { size } = FILES[name];
  const reading = isStored ? response.arrayBuffer() : readCounting(response, size);
  const buffer = await reading.catch((error) => {
    throw new DownloadError(name, "lost", { cause: error });
  });
  if (buffer?.byteLength !== size) throw new DownloadError(name, "damaged");
  if (isStored) count(size);
  return buffer;
}

async function readCounting(response, size) {
  const bytes = new Uint8Array(size);
  const reader = response.body.getReader();
  for (let length = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return length === size ? bytes.buffer : null;
    if (length + value.length <= size) bytes.set(value, length);
    length += value.length;
    count(value.length);
  }
}

function count(bytes) {
  received += bytes;
  downloads.dispatchEvent(new Event("progress"));
}

export const download = async (name) => read(name, await request(name));

export async function importModule(name) {
  try {
    return await import(addressOf(name));
  } catch (error) {
    throw new DownloadError(name, "unloaded", { cause: error });
  }
}

/** Runs a classic script. The worker, which cannot, takes it for a module. */
export function runScript(name) {
  if (!globalThis.document) return importModule(name);
  return new Promise((onload, reject) => {
    const onerror = () => reject(new DownloadError(name, "unloaded"));
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: addressOf(name), onload, onerror }));
  });
}
