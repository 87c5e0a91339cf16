// Keeps the site for offline play. The builder puts three constants above this line: RELEASE;
// FILES, which maps every path to its integrity hash; and BY_LANGUAGE, the files and folders that
// only one language needs.
//
// A release takes over only once all of its files are stored. Pages that are already open keep
// theirs, as everything that a page loads lies in a folder under static/ named after its content.
/* global RELEASE, FILES, BY_LANGUAGE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const SITE = new URL("./", location.href).href;
const PREFIX = `patience ${SITE} `; // other copies of the site may share this origin
const CACHE = PREFIX + RELEASE;

const isImmutable = (path) => path.startsWith("static/");
const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(SITE)) return;
  const asked = address.slice(SITE.length);
  // Hosts serve a folder's index.html, and some leave .html off.
  const names = [asked, `${asked}.html`, asked.replace(/(^|\/)$/, "$1index.html")];
  const path = isImmutable(asked) ? asked : names.find((name) => Object.hasOwn(FILES, name));
  if (path) {
    event.respondWith(respond(path, request));
  } else if (Object.hasOwn(FILES, `${asked}/index.html`)) {
    event.respondWith(Response.redirect(request.url.replace(address, () => `${address}/`)));
  }
});

/**
 * @param {string} path
 * @param {Request} request
 */
async function respond(path, request) {
  // This is how the page asks again for a file that seemed damaged.
  if (request.cache === "reload" && isImmutable(path) && Object.hasOwn(FILES, path)) {
    await replace(path).catch((error) => console.info("Not fetched afresh:", error));
  }
  return (await stored(path).catch(() => null)) ?? fetch(request);
}

/** @param {string} path */
async function replace(path) {
  const response = await checked(path, "reload");
  await (await caches.open(CACHE)).put(SITE + path, response);
}

// A page that has started asks whether it is safe to go offline, and is answered if so.
worker.addEventListener("message", (event) => {
  const answer = async () => {
    await store([event.data.language]); // the browser may have evicted something
    if (event.data.release === RELEASE) await dropOldReleases();
    event.ports[0].postMessage("ready");
  };
  event.waitUntil(answer().catch((error) => console.info("Not ready for offline play:", error)));
});

async function stored(path) {
  const from = (cacheName) => caches.match(SITE + path, { cacheName, ignoreVary: true });
  const current = await from(CACHE);
  if (current || !isImmutable(path)) return current;
  for (const cacheName of await ourCaches()) {
    const response = await from(cacheName);
    if (response) return response;
  }
}

/** A new release comes in the languages that the old ones were stored in. */
async function install() {
  const languages = [];
  for (const cacheName of await ourCaches()) {
    for (const [code, [manifest]] of Object.entries(BY_LANGUAGE)) {
      if (await caches.match(SITE + manifest, { cacheName, ignoreVary: true })) languages.push(code);
    }
  }
  await store(languages);
  await worker.skipWaiting();
}

/**
 * Stores whatever is missing. An interrupted download is resumed from the files that it kept.
 * @param {string[]} languages
 */
async function store(languages) {
  const unwanted = Object.keys(BY_LANGUAGE)
    .filter((code) => !languages.includes(code))
    .flatMap((code) => BY_LANGUAGE[code]);
  const wanted = Object.keys(FILES).filter((path) => !unwanted.some((start) => path.startsWith(start)));
  const cache = await caches.open(CACHE);
  const present = new Set((await cache.keys()).map((request) => request.url));
  const missing = wanted.filter((path) => !present.has(SITE + path));
  const results = await Promise.allSettled(
    missing.map(async (path) =>
      cache.put(SITE + path, (await stored(path)) ?? (await download(path))),
    ),
  );
  const failure = results.find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
}

async function download(path) {
  // The page has just fetched the largest files, so the HTTP cache is tried first.
  if (!isImmutable(path)) return checked(path, "reload");
  return checked(path, "force-cache").catch(() => checked(path, "reload"));
}

async function checked(path, cache) {
  // Some hosts add to HTML as they serve it, so a page is known by its release, not by its hash.
  const isPage = path.endsWith(".html");
  const response = await fetch(SITE + path, { cache, integrity: FILES[path] });
  if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
  if (path.endsWith(".bin")) {
    // Unpacked once here, and not at every start.
    const body = response.body?.pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Patience-Unpacked": "yes" } });
  }
  if (!isPage) return response;
  const html = await response.text();
  if (!html.includes(RELEASE)) throw new Error(`${path} is from another release`);
  // A new response, as one that was redirected may not answer a navigation.
  return new Response(html, { headers: response.headers });
}

/** Only when the asking page is the only one open, as another may be playing an older release. */
async function dropOldReleases() {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  if (windows.filter(({ url }) => url.startsWith(SITE)).length > 1) return;
  const names = await ourCaches(); // oldest first: any after ours is a download to be resumed
  const old = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  const superseded = worker.registration.installing || worker.registration.waiting;
  if (!superseded) await Promise.all(old.map((name) => caches.delete(name)));
}
