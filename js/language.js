// Chooses the page's language, fetches its catalogue and translates index.html's own text.
// The builder puts this above loader.js, after LANGUAGES. See docs/words.md.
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
  // py/patience/site/translation/extract.py finds the same texts.
  const ATTRIBUTES = ["aria-label", "title", "alt", "placeholder"];
  const UNTRANSLATED = "script, style, noscript, [translate=no], #about";

  const site = new URL("../../", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const codes = Object.keys(LANGUAGES);
  /** @type {{node: Node, key: string, english: string, shown: string}[]} */
  const texts = [];
  let latest = "en";
  let englishRules = "";
  const self = { code: "en", codes, onChange() {}, preferred, adoptPage, set };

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
    return bestLanguage([...addressed, setting, ...navigator.languages], codes);
  }

  /** Notes the page's English, before Python writes in it. */
  function adoptPage() {
    for (const element of document.querySelectorAll("*")) {
      if (element.closest(UNTRANSLATED)) continue;
      const holder = element.closest("[data-context]");
      const context = holder ? `${holder.getAttribute("data-context")}\x04` : "";
      const names = element.matches("meta[name=description]") ? ["content"] : ATTRIBUTES;
      const attributes = [...element.attributes].filter(({ name }) => names.includes(name));
      for (const node of [...attributes, ...element.childNodes]) {
        const english = node.nodeValue || "";
        const text = english.trim().replace(/\s+/g, " ");
        if (text) texts.push({ node, key: context + text, english, shown: english });
      }
    }
    translatePage();
  }

  function translatePage() {
    const root = document.documentElement;
    if (root.lang !== self.code) root.lang = self.code; // setting it restyles the whole page
    for (const name of ["--own-A", "--own-J", "--own-Q", "--own-K"]) {
      root.style.setProperty(name, catalogue[name] || "");
    }
    const manifest = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=manifest]"));
    const address = new URL((LANGUAGES[self.code] || LANGUAGES[codes[0]]).manifest, site).href;
    if (manifest && manifest.href !== address) manifest.href = address;
    for (const text of texts) {
      const translated = catalogue[text.key];
      const wanted = text.english.replace(/\S(.|\n)*\S|\S/, (english) => translated || english);
      // What Python has since rewritten is Python's to translate.
      if (text.node.nodeValue === text.shown && wanted !== text.shown) {
        text.node.nodeValue = text.shown = wanted;
      }
    }
    translateRules().catch((error) => console.info("The rules were not translated:", error));
  }

  /** Those below the table, on a game's own page. They are too long to be in the catalogue. */
  async function translateRules() {
    const about = document.getElementById("about");
    const code = self.code;
    if (!about || about.lang === code) return;
    englishRules = englishRules || about.innerHTML;
    const path = code !== "en" && LANGUAGES[code].about;
    const rules = path && (await fetchCatalogue(path, "default")).entries;
    if (code !== self.code) return;
    about.innerHTML = rules ? rules[String(about.dataset.game)] : englishRules;
    about.lang = code;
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
      ? await fetchCatalogue(path, "default").catch(() => fetchCatalogue(path, "reload"))
      : { json: "", entries: {} };
    if (code !== latest) throw new Error("another language has been chosen since");
    catalogue = entries;
    self.code = code;
    translatePage();
    self.onChange();
    return json;
  }

  return self;
})();
