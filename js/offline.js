// The page's end of working offline. The other end is sw.js.

const RELEASE = document.querySelector("meta[name=patience-release]")?.getAttribute("content");

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/**
 * Calls `onReady` once a whole release is stored. Where none can be, play simply goes on.
 * @param {string} siteUrl
 * @param {() => void} onReady
 * @param {() => void} onFailure
 */
export async function prepareOffline(siteUrl, onReady, onFailure) {
  try {
    registration = await navigator.serviceWorker.register(`${siteUrl}sw.js`);
    if (!registration.active) await activated(registration.installing ?? registration.waiting);
    keep().then(onReady);
    // Registering again does not look for a new release. Failing to find one is normal offline.
    registration.update().catch(() => {});
  } catch (error) {
    console.info("Not stored for offline play:", error);
    onFailure();
    addEventListener("online", () => prepareOffline(siteUrl, onReady, onFailure), { once: true });
  }
}

/** Resolves once the site is stored. */
function keep() {
  const { port1, port2 } = new MessageChannel();
  registration?.active?.postMessage({ release: RELEASE }, [port2]);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

// Not `navigator.serviceWorker.ready`, which may answer for a copy of the site in a parent folder.
function activated(worker) {
  return new Promise((resolve, reject) => {
    worker.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve(worker);
      if (worker.state === "redundant") reject(new Error("the download did not finish"));
    });
  });
}
