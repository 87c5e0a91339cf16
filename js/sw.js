// Keeps the site for offline play. The builder puts three constants above this line: RELEASE;
// FILES, which maps every path to its integrity hash; and BY_LANGUAGE, the paths that only one
// language needs.
//
// A release takes over only once all of its files are stored. Pages that are already open keep
// theirs, as everything that a page loads lies in a folder under static/ named after its content.

const SITE = new URL("./", location).href;
const PREFIX = `patience ${SITE} `; // other copies of the site may share this origin
const CACHE = PREFIX + RELEASE;

const isImmutable = (path) => path.startsWith("static/");
const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

addEventListener("install", (event) => event.waitUntil(install()));

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !address.startsWith(SITE)) return;
  const path = address.slice(SITE.length) || "index.html";
  if (!isImmutable(path) && !Object.hasOwn(FILES, path)) return;
  event.respondWith(
    stored(path).then(
      (response) => response ?? fetch(request),
      () => fetch(request),
    ),
  );
});

// A page that has started asks whether it is safe to go offline, and is answered if so.
addEventListener("message", (event) => {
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
  await skipWaiting();
}

/**
 * Stores whatever is missing. An interrupted download is resumed from the files that it kept.
 * @param {string[]} languages
 */
async function store(languages) {
  const unwanted = Object.keys(BY_LANGUAGE)
    .filter((code) => !languages.includes(code))
    .flatMap((code) => BY_LANGUAGE[code]);
  const wanted = Object.keys(FILES).filter((path) => !unwanted.includes(path));
  const cache = await caches.open(CACHE);
  const present = new Set((await cache.keys()).map((request) => request.url));
  const missing = wanted.filter((path) => !present.has(SITE + path));
  const results = await Promise.allSettled(
    missing.map(async (path) =>
      cache.put(SITE + path, (await stored(path)) ?? (await download(path))),
    ),
  );
  const failure = results.find(({ status }) => status === "rejected");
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
  const response = await fetch(SITE + path, { cache, integrity: isPage ? "" : FILES[path] });
  if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
  if (!isPage) return response;
  const html = await response.text();
  if (!html.includes(RELEASE)) throw new Error(`${path} is from another release`);
  // A new response, as one that was redirected may not answer a navigation.
  return new Response(html, { headers: response.headers });
}

/** Only when the asking page is the only one open, as another may be playing an older release. */
async function dropOldReleases() {
  const windows = await clients.matchAll({ includeUncontrolled: true });
  if (windows.filter(({ url }) => url.startsWith(SITE)).length > 1) return;
  const names = await ourCaches(); // oldest first: any after ours is a download to be resumed
  const old = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  const superseded = registration.installing || registration.waiting;
  if (!superseded) await Promise.all(old.map((name) => caches.delete(name)));
}
