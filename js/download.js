// Fetches this release's files, each once, and counts the bytes as they arrive.

import { FILES } from "./release.js";

/** Dispatches "progress" whenever `fractionDone()` may have changed. */
export const downloads = new EventTarget();

let expected = 0;
let received = 0;

export const fractionDone = () => (expected ? received / expected : 0);

export const addressOf = (name) => new URL(FILES[name].path, import.meta.url).href;

function failure(name, reason, cause) {
  return new Error(`${name} could not be downloaded (${reason})`, { cause });
}

/** Starts a download. Resolves to a response whose body has not been read. */
export async function request(name) {
  if (!Object.hasOwn(FILES, name)) throw failure(name, "it is not part of this release");
  expected += FILES[name].size;
  const response = await fetch(addressOf(name)).catch((error) => {
    throw failure(name, "the connection failed", error);
  });
  if (!response.ok) throw failure(name, `the server answered ${response.status}`);
  return response;
}

/** Reads a response to its end, as an ArrayBuffer. */
export async function read(name, response) {
  // Our own sizes are used, as Content-Length counts compressed bytes.
  const bytes = new Uint8Array(FILES[name].size);
  const reader = response.body.getReader();
  let length = 0;
  for (;;) {
    const { done, value } = await reader.read().catch((error) => {
      throw failure(name, "the connection was lost", error);
    });
    if (done) break;
    if (length + value.length <= bytes.length) bytes.set(value, length);
    length += value.length;
    received += value.length;
    downloads.dispatchEvent(new Event("progress"));
  }
  if (length !== bytes.length) throw failure(name, "it arrived damaged");
  return bytes.buffer;
}

export const download = async (name) => read(name, await request(name));

export async function importModule(name) {
  try {
    return await import(addressOf(name));
  } catch (error) {
    throw new Error(`${name} could not be loaded (${error.message})`, { cause: error });
  }
}
