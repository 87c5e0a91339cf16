// The page's end of working offline. The other end is sw.js.

const RELEASE = document.querySelector("meta[name=patience-release]").content;

/** Calls `onReady` once a whole release is stored. Where none can be, play simply goes on. */
export async function prepareOffline(siteUrl, onReady) {
  try {
    const registration = await navigator.serviceWorker.register(`${siteUrl}sw.js`);
    const worker = registration.active ?? (await activated(registration));
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      onReady();
      navigator.storage?.persist?.().catch(() => {});
    };
    worker.postMessage({ release: RELEASE }, [port2]);
    // Registering again does not look for a new release. Failing to find one is normal offline.
    registration.update().catch(() => {});
  } catch (error) {
    console.info("Not stored for offline play:", error);
    addEventListener("online", () => prepareOffline(siteUrl, onReady), { once: true });
  }
}

// Not `navigator.serviceWorker.ready`, which may answer for a copy of the site in a parent folder.
function activated(registration) {
  const worker = registration.installing ?? registration.waiting;
  return new Promise((resolve, reject) => {
    worker.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve(worker);
      if (worker.state === "redundant") reject(new Error("the download did not finish"));
    });
  });
}
