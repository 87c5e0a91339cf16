// The player's archive in IndexedDB, as py/patience/record/archive.py's `Database` describes it.
// A transaction ends as soon as the page is idle, so each is made whole here and not in Python.

const NAME = `patience:${new URL("../../", import.meta.url).pathname}`;
const [STORE, INDEX, LAST] = ["records", "place", "\uffff"];
const LONGEST_WAIT_MS = 30_000;
const FEWEST_IN_A_RANGE = 20;

// PyScript opens IndexedDB as it loads, for features that we don't use, and never starts where
// that is denied, as in a cross-site frame. Until it has loaded, it is given an empty stand-in.
const real = Object.getOwnPropertyDescriptor(globalThis, "indexedDB") ?? { value: undefined };

function answer(result) {
  const request = { result };
  queueMicrotask(() => request.onsuccess?.({ target: request }));
  return request;
}

const empty = { getAllKeys: () => answer([]) };
const standIn = { transaction: () => ({ objectStore: () => empty }), close() {} };
Object.defineProperty(globalThis, "indexedDB", {
  configurable: true,
  value: { open: () => answer(standIn) },
});

export function removeStandIn() {
  Object.defineProperty(globalThis, "indexedDB", real);
}

/** @type {Promise<IDBDatabase> | null} */
let opening = null;

function open() {
  opening ??= new Promise((resolve, reject) => {
    if (self.name === "patience-preview") throw new Error("The Embed preview keeps nothing.");
    const request = (real.get?.call(globalThis) ?? real.value).open(NAME, 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(STORE, { keyPath: "key" }).createIndex(INDEX, INDEX);
    request.onerror = () => reject(request.error);
    // Safari has been known never to answer, which would hold up Statistics and Export for good.
    setTimeout(reject, LONGEST_WAIT_MS, new Error("IndexedDB did not open."));
    request.onsuccess = () => {
      request.result.onclose = request.result.onversionchange = close;
      resolve(request.result);
    };
  });
  return opening;
}

/** The next call opens it again, as Safari drops the connection of a page in the background. */
function close() {
  opening?.then((opened) => opened.close()).catch(() => {});
  opening = null;
}

/**
 * Resolves to the results of the requests that `ask` makes, once their transaction is complete.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest[]} ask
 */
async function transact(mode, ask) {
  try {
    // Strict, because what is written here is then removed from localStorage.
    const transaction = (await open()).transaction(STORE, mode, { durability: "strict" });
    const requests = ask(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
    });
    return requests.map((request) => request.result);
  } catch (error) {
    close();
    throw error;
  }
}

const after = (prefix, rest) => IDBKeyRange.bound(prefix + rest, prefix + LAST, rest !== "");
const textOf = (row) => (row ? String(row.text) : null);

/**
 * Puts the rows of these keys in `found`. A request costs far more than a row does, so many keys
 * are first sought as one range: in an import or a recount, they are neighbours.
 * @param {IDBObjectStore} store
 * @param {string[]} keys in order
 * @param {Map<string, object>} found
 */
function seek(store, keys, found) {
  const seekOne = (key) => {
    const request = store.get(key);
    request.onsuccess = () => found.set(key, request.result);
  };
  if (keys.length < FEWEST_IN_A_RANGE) return keys.forEach(seekOne);
  const request = store.getAll(IDBKeyRange.bound(keys[0], keys.at(-1)), keys.length);
  request.onsuccess = () => {
    const rows = request.result;
    for (const row of rows) found.set(row.key, row);
    if (rows.length === keys.length) keys.filter((key) => key > rows.at(-1).key).forEach(seekOne);
  };
}

const methods = {
  async get(keys) {
    if (!keys.length) return [];
    const found = new Map();
    await transact("readonly", (store) => {
      seek(store, [...keys].sort(), found);
      return [];
    });
    return keys.map((key) => textOf(found.get(key)));
  },

  async scan(prefix, rest, limit) {
    const [rows] = await transact("readonly", (store) => [store.getAll(after(prefix, rest), limit)]);
    return rows.map((row) => [row.key, textOf(row)]);
  },

  async listed(prefixes, rest, limit) {
    const found = await transact("readonly", (store) =>
      prefixes.map((prefix) => store.index(INDEX).getAll(after(prefix, rest), limit)),
    );
    const rows = found.flatMap((some, at) =>
      some.map((row) => [row.place.slice(prefixes[at].length), row]),
    );
    rows.sort(([one], [other]) => (one < other ? -1 : 1));
    return rows.slice(0, limit).map(([, row]) => [row.key, textOf(row)]);
  },

  async commit(revision, changes) {
    const [stored] = await transact("readwrite", (store) => {
      const request = store.get("revision");
      request.onsuccess = () => {
        if (textOf(request.result) !== revision) return;
        for (const [key, text, place] of changes) {
          if (text === null) store.delete(key);
          else store.put(place ? { key, text, place } : { key, text });
        }
      };
      return [request];
    });
    return textOf(stored) === revision;
  },
};

/** Takes and gives JSON, which is the quickest way between JavaScript and Python. */
export async function database(method, parameters) {
  return JSON.stringify(await methods[method](...JSON.parse(parameters)));
}

open().catch(close); // while Python starts
