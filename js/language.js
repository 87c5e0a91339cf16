// Chooses the page's language, fetches its catalogue and translates index.html's own text.
// The builder puts this above loader.js, after LANGUAGES. See docs/contributing/words.md.
/* global LANGUAGES, bestLanguage, filled */
/* exported say, language */

/** @type {Record<string, string>} */
let catalogue = {};

/**
 * @param {string} text
 * @param {Record<string, unknown>} [values]
 */
function say(text, values = {}) {
  return filled(catalogue[text] || text, values);
}

const language = (() => {
  const WAIT_SECONDS = 20;
  const root = document.documentElement;
  const site = new URL("../../", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const codes = Object.keys(LANGUAGES);
  /** @type {{node: Node, key: string, shown: string}[]} */
  const texts = [];
  let latest = "en";
  let pageLanguage = root.lang; // of the texts that differ from page to page
  let title = "";
  let isSettled = false; // until then the page keeps the language that it was built in
  const self = { code: "en", codes, onChange() {}, preferred, adoptPage, set, giveUp };

  function storedSetting() {
    try {
      return JSON.parse(localStorage[`patience:${site.pathname}:settings`]).language;
    } catch (_) {
      return null;
    }
  }

  function preferred(setting = storedSetting()) {
    const addressed = [location.hash, location.search].map((part) =>
      new URLSearchParams(part.slice(1)).get("lang"),
    );
    return bestLanguage([...addressed, root.dataset.edition, setting, ...navigator.languages], codes);
  }

  /** Finds each text that index.html says, before Python writes in the page. */
  function adoptPage() {
    title = document.title;
    fixLinks(document, location.href);
    /** @type {[string, string][]} As the page shows it, and its key in a catalogue. */
    const said = JSON.parse(String(/** @type {Node} */ (document.getElementById("said")).textContent));
    const walker = document.createTreeWalker(document.body);
    for (let node; (node = walker.nextNode()); ) {
      const element = node instanceof Element ? node : /** @type {Element} */ (node.parentElement);
      if (element.closest("[translate=no], [data-per-page], #below")) continue;
      for (const part of node instanceof Element ? node.attributes : [node]) {
        const shown = String(part.nodeValue);
        const at = said.findIndex(([text]) => text === shown);
        if (at >= 0) texts.push({ node: part, key: said.splice(at, 1)[0][1], shown });
      }
    }
    if (isSettled) translatePage();
  }

  /**
   * Makes them absolute, as the address may move to another folder.
   * @param {Document} page
   * @param {string} address
   */
  function fixLinks(page, address) {
    for (const link of page.querySelectorAll("a[href]:not(#retry, [href^='#']), link[rel~=icon]")) {
      link.setAttribute("href", new URL(String(link.getAttribute("href")), address).href);
    }
  }

  function translatePage() {
    if (root.lang !== self.code) root.lang = self.code; // setting it restyles the whole page
    for (const name of ["--own-A", "--own-J", "--own-Q", "--own-K"]) {
      root.style.setProperty(name, catalogue[name] || "");
    }
    const manifest = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=manifest]"));
    const address = new URL((LANGUAGES[self.code] || LANGUAGES[codes[0]]).manifest, site).href;
    if (manifest && manifest.href !== address) manifest.href = address;
    for (const text of texts) {
      const wanted = catalogue[text.key] || text.key.slice(text.key.indexOf("\x04") + 1);
      // What Python has since rewritten is Python's to translate.
      if (text.node.nodeValue === text.shown && wanted !== text.shown) {
        text.node.nodeValue = text.shown = wanted;
      }
    }
    borrowTexts().catch((error) => console.info("The page's text was not translated:", error));
  }

  /** Its heading and the rules below the table, which are too long to be in the catalogue. */
  async function borrowTexts() {
    const code = self.code;
    if (!title || code === pageLanguage || "framed" in root.dataset) return;
    const address = new URL(`${code === "en" ? "" : `${code}/`}${root.dataset.page || ""}`, site);
    const response = await fetch(address, { priority: "low" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (code !== self.code) return;
    pageLanguage = code;
    fixLinks(page, address.href);
    for (const noscript of page.querySelectorAll("noscript")) noscript.remove();
    for (const selector of ["meta[name=description]", "#heading[data-per-page]", "#meanwhile", "#about"]) {
      const [ours, theirs] = [document, page].map((each) => each.querySelector(selector));
      if (ours && theirs) ours.replaceWith(theirs);
    }
    if (document.title === title) document.title = title = page.title;
  }

  /**
   * @param {string} path
   * @param {RequestCache} cache
   */
  async function fetchCatalogue(path, cache) {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), (WAIT_SECONDS * 1000) / 2);
    const response = await fetch(new URL(path, site), { cache, signal: stop.signal });
    if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
    const json = await response.text();
    return { json, entries: JSON.parse(json) };
  }

  /**
   * Resolves to the catalogue's JSON, or "" for English. If it rejects, nothing has changed.
   * @param {string} wanted A code that was not built, such as "auto", leaves it to the browser.
   */
  async function set(wanted) {
    const code = (latest = bestLanguage([wanted, ...navigator.languages], codes));
    const path = LANGUAGES[code].catalogue;
    const { json, entries } = path
      ? await fetchCatalogue(path, "default")
          .catch(() => fetchCatalogue(path, "reload"))
          .catch(() => fetchCatalogue(`words/${code}.json`, "no-cache")) // a later release's
      : { json: "", entries: {} };
    if (code !== latest) throw new Error("another language has been chosen since");
    catalogue = entries;
    isSettled = true;
    self.code = code;
    translatePage();
    self.onChange();
    return json;
  }

  /** For when the first catalogue cannot be had. Returns English's JSON. */
  function giveUp() {
    isSettled = true;
    translatePage();
    return "";
  }

  return self;
})();
