// PyScript opens IndexedDB as it loads, for features that we don't use, and never starts where
// that is denied, as in a cross-site frame. Importing this module gives it an empty database.

function answer(result) {
  const request = { result };
  queueMicrotask(() => request.onsuccess?.({ target: request }));
  return request;
}

const store = { getAllKeys: () => answer([]) };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };

Object.defineProperty(globalThis, "indexedDB", {
  configurable: true,
  value: { open: () => answer(database) },
});
