// <patience-game game="castle" deal="2">: the game in a frame of its own, which keeps our styles,
// keys and content security policy out of the host's page. The other end is js/frame.js.
// The builder puts CATALOGUES, with this file's few sentences, OWN_NAME and js/words.js above it.
/* global CATALOGUES, OWN_NAME, bestLanguage */

const SITE = new URL("./", import.meta.url);
const PARAMETERS = [
  ...["game", "name", "deal", "daily", "moves", "layout", "lesson", "puzzle"],
  ...["beat", "time", "by", "helped", "theme", "lang", "locked", "help"],
];
const LONGEST_QUERY = 1000; // hosts refuse long queries, but never see what follows the #
const EVENTS = ["ready", "move", "win"];
const NEAR = "400px";
const GREETING_SECONDS = 3; // from when the frame has loaded
const STALL_SECONDS = 30;

// A narrow table needs a tall frame and a wide one does not, but neither outgrows the window.
const STYLE = `
  :host { display: block; width: 100%; container-type: inline-size; }
  :host([hidden]) { display: none; }
  div {
    position: relative;
    height: max(320px, min(90vh, max(70cqw, min(150cqw, 560px))));
    min-height: 100%;
    max-height: 100%;
  }
  iframe, p { position: absolute; inset: 0; margin: 0; border: 0; }
  iframe { width: 100%; height: 100%; }
  p { padding: 2em; background: #0e3a2b; color: #fff; font: 1rem/1.5 system-ui, sans-serif; }
  a { color: inherit; }
`;

/** @param {string} wanted */
function wording(wanted) {
  const code = bestLanguage([wanted, ...navigator.languages], Object.keys(CATALOGUES));
  /** @param {string} text */
  function say(text) {
    return CATALOGUES[code][text] ?? text;
  }
  return {
    code,
    title: OWN_NAME ?? say("Patience, a solitaire card game"),
    failure: say(
      "The game could not load here: its site is unreachable, or may not be framed by this page.",
    ),
    link: say("Open it in a new tab"),
  };
}

class PatienceGame extends HTMLElement {
  static observedAttributes = PARAMETERS;

  #box = document.createElement("div");
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  #shown = ""; // the address last given to the frame
  #state = "absent"; // then "asked", "loading" and "ready"
  #silence = 0;
  #observer = new IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.#load(),
    { rootMargin: NEAR },
  );

  constructor() {
    super();
    // A constructed sheet is allowed even where the host's policy forbids inline styles.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#box);
  }

  connectedCallback() {
    addEventListener("message", this.#receive);
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    removeEventListener("message", this.#receive);
    this.#unload();
  }

  // Deferred, so that setting `game` and then `deal` is one change.
  attributeChangedCallback() {
    queueMicrotask(() => {
      if (this.#state === "absent" || this.#address === this.#shown) return;
      if (this.#state !== "ready") return this.#load();
      const [before, after] = [this.#shown, this.#address].map((address) =>
        `&${address}`.replace(/&lang=[^&]*|&$/, ""),
      );
      this.#shown = this.#address;
      const message =
        before === after
          ? { patience: "language", lang: this.lang }
          : { patience: "open", address: this.#shown };
      if (!this.#frame) return;
      this.#frame.title = this.title || wording(this.lang).title;
      this.#frame.contentWindow?.postMessage(message, SITE.origin);
    });
  }

  get #address() {
    const given = PARAMETERS.filter((name) => this.hasAttribute(name));
    const parameters = new URLSearchParams(given.map((name) => [name, this.getAttribute(name) ?? ""]));
    if (parameters.get("daily") === "") parameters.set("daily", "today");
    if (parameters.get("locked") === "") parameters.set("locked", "1");
    return String(parameters);
  }

  #load() {
    this.#unload();
    this.#state = "asked";
    this.#shown = this.#address;
    this.#frame = document.createElement("iframe");
    this.#frame.title = this.title || wording(this.lang).title;
    this.#frame.allow = "clipboard-write";
    this.#frame.src = SITE + (this.#shown.length > LONGEST_QUERY ? "#" : "?") + this.#shown;
    this.#frame.addEventListener("load", () => {
      if (this.#state === "asked") this.#awaitGreeting(GREETING_SECONDS);
    });
    this.#awaitGreeting(STALL_SECONDS);
    this.#box.append(this.#frame);
  }

  /** @param {number} seconds */
  #awaitGreeting(seconds) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(this.#explain, seconds * 1000);
  }

  #unload() {
    this.#observer.disconnect();
    clearTimeout(this.#silence);
    this.#box.replaceChildren();
    this.#frame = null;
    this.#state = "absent";
  }

  #receive = ({ source, origin, data }) => {
    if (!this.#frame || source !== this.#frame.contentWindow) return;
    // In a sandbox the frame has no origin, but can still say for itself why it won't start.
    if (data?.patience === "loading" && [SITE.origin, "null"].includes(origin)) {
      clearTimeout(this.#silence);
      this.#box.querySelector("p")?.remove();
      this.#state = "loading";
    } else if (origin === SITE.origin && EVENTS.includes(data?.patience)) {
      this.#state = "ready";
      const { patience: kind, ...detail } = data;
      const options = { bubbles: true, composed: true, detail };
      this.dispatchEvent(new CustomEvent(`patience-${kind}`, options));
    }
  };

  #explain = () => {
    const words = wording(this.lang);
    const link = document.createElement("a");
    Object.assign(link, { href: this.#frame?.src, target: "_blank", textContent: words.link });
    const note = Object.assign(document.createElement("p"), { role: "alert", lang: words.code });
    note.append(words.failure, " ", link);
    this.#box.querySelector("p")?.remove();
    this.#box.append(note);
  };
}

if (!customElements.get("patience-game")) customElements.define("patience-game", PatienceGame);
