// Fetches this release's files, and counts the bytes as they arrive.

import { FILES } from "./release.js";

// The browser's cache may hold a damaged copy, which the second way replaces. Or it may fail as it
// is written to, as when two frames of a private window fetch one file, which the third avoids.
/** @type {RequestCache[]} */
const CACHE_MODES = ["default", "reload", "no-store"];
const STALL_SECONDS = 15; // with no byte of a file that is wanted during play

/** Dispatches "progress" whenever `fractionDone()` or `isWaiting()` may have changed. */
export const downloads = new EventTarget();

/** Whether sw.js has the files, which then come too quickly for counting to be worth its cost. */
const isStored = controller() === new URL("../../sw.js", import.meta.url).href;

function controller() {
  try {
    return navigator.serviceWorker.controller?.scriptURL;
  } catch {
    return null; // there are no service workers, or even asking is denied
  }
}

/** @type {Map<string, number>} The bytes so far of each file. */
const received = new Map();
/** @type {Set<string>} */
const unfinished = new Set();

/** Whether any bytes are still to come. Compiling those that have come is not waiting. */
export const isWaiting = () =>
  [...unfinished].some((name) => (received.get(name) ?? 0) < FILES[name].size);

export function fractionDone() {
  let [done, expected] = [0, 0];
  for (const [name, bytes] of received) {
    done += Math.min(bytes, FILES[name].size) * weight(name);
    expected += FILES[name].size * weight(name);
  }
  return expected ? done / expected : 0;
}

/** Other files are counted as they are after the host's compression is undone. */
const weight = (name) => (FILES[name].unpacked ?? FILES[name].size) / FILES[name].size;

/** @param {string} name */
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

/**
 * @template T
 * @param {string} name
 * @param {Promise<T>} arrival
 */
function awaited(name, arrival) {
  unfinished.add(name);
  downloads.dispatchEvent(new Event("progress"));
  return arrival.finally(() => {
    unfinished.delete(name);
    downloads.dispatchEvent(new Event("progress"));
  });
}

/**
 * @param {string} name
 * @param {number} bytes
 */
function count(name, bytes) {
  received.set(name, bytes);
  downloads.dispatchEvent(new Event("progress"));
}

/**
 * Fetches a file in each way in turn, until `use` can make something of it.
 * @template T
 * @param {string} name
 * @param {(response: Response) => Promise<T>} use
 */
async function obtain(name, use) {
  let failure;
  for (const cache of CACHE_MODES) {
    try {
      count(name, 0);
      const response = await fetch(addressOf(name), { cache }).catch((cause) => {
        throw new DownloadError(name, "unreachable", { cause });
      });
      if (!response.ok) throw new DownloadError(name, "refused", { status: response.status });
      return await use(response);
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

/**
 * Compiles from the response where it can, which lets the browser cache the result.
 * @param {string} name
 */
export function compile(name) {
  /** @param {Response} response */
  async function use(response) {
    if (response.headers.get("Content-Type") !== "application/wasm") {
      return WebAssembly.compile(await read(name, response));
    }
    const reading = isStored ? count(name, Infinity) : read(name, response.clone());
    // If both fail, the download's reason is the plainer one.
    const [bytes, compiled] = await Promise.allSettled([
      reading,
      WebAssembly.compileStreaming(response),
    ]);
    if (compiled.status === "fulfilled") return compiled.value;
    throw bytes.status === "rejected" ? bytes.reason : compiled.reason;
  }
  return awaited(name, obtain(name, use));
}

/** @param {string} name */
export const download = (name) =>
  awaited(name, obtain(name, (response) => read(name, response)));

/** @type {Map<string, Promise<ArrayBuffer>>} */
const lateFiles = new Map();

/**
 * A file that is wanted during play. It is kept once it arrives, and given up if it stalls.
 * @param {string} name
 */
export function lateFile(name) {
  const arrival =
    lateFiles.get(name) ??
    new Promise((resolve, reject) => {
      let [bytes, timer] = [-1, 0];
      const watch = () => {
        if (bytes === (bytes = received.get(name) ?? 0)) return;
        clearTimeout(timer);
        timer = setTimeout(reject, STALL_SECONDS * 1000, new DownloadError(name, "lost"));
      };
      downloads.addEventListener("progress", watch);
      download(name)
        .then(resolve, reject)
        .finally(() => downloads.removeEventListener("progress", watch));
    });
  lateFiles.set(name, arrival);
  arrival.catch(() => lateFiles.get(name) === arrival && lateFiles.delete(name));
  return arrival;
}

/**
 * Reads a response to its end, and unpacks it if the builder packed it and sw.js has not.
 * @param {string} name
 * @param {Response} response
 */
async function read(name, response) {
  // Our own sizes are used, as Content-Length counts compressed bytes.
  const { size, unpacked = size } = FILES[name];
  const isPacked = unpacked !== size && !response.headers.has("Patience-Unpacked");
  const isWhole = isStored && !isPacked;
  let isLost = isWhole;
  let body = isWhole ? null : counted(name, response, () => (isLost = true));
  if (body && isPacked) body = body.pipeThrough(new DecompressionStream("gzip"));
  const buffer = await (body ? collect(body, unpacked) : response.arrayBuffer()).catch((cause) => {
    throw new DownloadError(name, isLost ? "lost" : "damaged", { cause });
  });
  if (buffer.byteLength !== unpacked) throw new DownloadError(name, "damaged");
  count(name, size);
  return buffer;
}

/**
 * @param {string} name
 * @param {Response} response
 * @param {() => void} onLost
 * @returns {ReadableStream<Uint8Array<ArrayBuffer>>}
 */
function counted(name, response, onLost) {
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  let length = 0;
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await reader.read().catch((error) => {
        onLost();
        throw error;
      });
      if (done) return stream.close();
      stream.enqueue(value);
      count(name, (length += value.length));
    },
  });
}

/**
 * @param {ReadableStream<Uint8Array>} body
 * @param {number} size
 */
async function collect(body, size) {
  const bytes = new Uint8Array(size);
  const reader = body.getReader();
  for (let length = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return length === size ? bytes.buffer : new ArrayBuffer(0);
    bytes.set(value, length); // throws if there is too much
    length += value.length;
  }
}

/** @param {string} name */
export const importModule = (name) =>
  awaited(name, import(addressOf(name))).catch((cause) => {
    throw new DownloadError(name, "unloaded", { cause });
  });

/**
 * Runs a classic script. The worker, which cannot, takes it for a module.
 * @param {string} name
 */
export function runScript(name) {
  if (!globalThis.document) return importModule(name);
  return new Promise((onload, reject) => {
    const onerror = () => reject(new DownloadError(name, "unloaded"));
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: addressOf(name), onload, onerror }));
  });
}
