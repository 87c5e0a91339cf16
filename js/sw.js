// Keeps the site for offline play. The builder puts three constants above this line: RELEASE;
// FILES, which maps every path to its integrity hash; and PACKS, the files among those that
// hold the other pages, with the paths of the pages in each.
//
// A release takes over only once all of its files are stored. Pages that are already open keep
// theirs, as everything that a page loads lies in a folder under static/ named after its content.
/* global RELEASE, FILES, PACKS */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const SITE = new URL("./", location.href).href;
const PREFIX = `patience ${SITE} `; // other copies of the site may share this origin
const CACHE = PREFIX + RELEASE;

const PAGES_EVER = "pages-ever.json"; // the paths of this release's pages, and of earlier ones

const packOf = (path) => Object.keys(PACKS).find((pack) => PACKS[pack].includes(path));
const isOurs = (path) => Object.hasOwn(FILES, path) || Boolean(packOf(path));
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
  const path = isImmutable(asked) ? asked : names.find(isOurs);
  if (path) {
    event.respondWith(respond(path, request));
  } else if (isOurs(`${asked}/index.html`)) {
    event.respondWith(Response.redirect(request.url.replace(address, () => `${address}/`)));
  } else if (request.mode === "navigate") {
    event.respondWith(unlessDropped(names, request));
  }
});

/**
 * Leads from a page that a release has dropped, with its game or its language, to one that is left.
 * @param {string[]} names
 * @param {Request} request
 */
async function unlessDropped(names, request) {
  const ever = await stored(PAGES_EVER).then((list) => list?.json(), () => null);
  const path = names.find((name) => ever?.includes(name));
  if (!path) return fetch(request);
  const response = await fetch(request).catch(() => null);
  if (response && response.status !== 404) return response;
  const address = new URL(request.url);
  const inEnglish = path.replace(/^(guides\/)?[a-z]{2,3}(-\w{2,4})?\//, (whole, guides = "") =>
    isOurs(guides + path.slice(whole.length)) ? guides : whole,
  );
  const [, game] = path.match(/([^/]+)\/index\.html$/) ?? [];
  let target = path.startsWith("guides/") ? "guides/" : "";
  if (isOurs(inEnglish)) target = inEnglish.replace(/index\.html$/, "");
  else if (game && !target) address.searchParams.set("game", game); // the table says that it is gone
  return Response.redirect(SITE + target + address.search);
}

/**
 * @param {string} path
 * @param {Request} request
 */
async function respond(path, request) {
  // This is how the page asks again for a file that seemed damaged.
  if (request.cache === "reload" && isImmutable(path) && Object.hasOwn(FILES, path)) {
    await replace(path).catch((error) => console.info("Not fetched afresh:", error));
  }
  return (await (packOf(path) ? unpacked : stored)(path).catch(() => null)) ?? fetch(request);
}

/**
 * A page from its pack, under the headers that the host gave the front page, such as its policy.
 * @param {string} path
 */
async function unpacked(path) {
  const [pack, front] = await Promise.all([stored(packOf(path)), stored("index.html")]);
  if (!pack || !front) return null;
  const headers = new Headers(front.headers);
  headers.delete("Content-Length");
  return new Response((await pack.json())[path], { headers });
}

/** @param {string} path */
async function replace(path) {
  const response = await checked(path, "reload");
  await (await caches.open(CACHE)).put(SITE + path, response);
}

// A page that has started asks whether it is safe to go offline, and is answered if so.
worker.addEventListener("message", (event) => {
  const answer = async () => {
    await store(); // the browser may have evicted something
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

async function install() {
  const ever = new Set(Object.values(PACKS).flat());
  for (const cache of await Promise.all((await ourCaches()).map((name) => caches.open(name)))) {
    const paths = (await cache.keys()).map(({ url }) => url.slice(SITE.length));
    const listed = (await (await cache.match(SITE + PAGES_EVER))?.json().catch(() => [])) ?? [];
    for (const path of [...paths, ...listed]) if (path.endsWith(".html")) ever.add(path);
  }
  await store();
  await (await caches.open(CACHE)).put(SITE + PAGES_EVER, new Response(JSON.stringify([...ever])));
  await worker.skipWaiting();
}

/** Stores whatever is missing. An interrupted download is resumed from the files that it kept. */
async function store() {
  const cache = await caches.open(CACHE);
  const present = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(FILES).filter((path) => !present.has(SITE + path));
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
