// What cannot wait for Python: the player's theme, and a picture of the cards that they left.
// py/patience/ui/table/appearance.py writes the picture, and applies the theme in full once it runs.
(() => {
  const root = document.documentElement;
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const prefix = `patience:${new URL("../../", script.src).pathname}:`;
  const hash = new URLSearchParams(location.hash.slice(1));
  const address = hash.has("game") ? hash : new URLSearchParams(location.search);
  if (root.dataset.game && !address.has("game")) address.set("game", root.dataset.game);
  if (parent !== self) root.dataset.framed = "";

  // The Embed dialog's preview shows what a new reader would see, and leaves the player's games be.
  if (self.name === "patience-preview") {
    const items = Object.create({
      getItem: (key) => items[key] ?? null,
      setItem: (key, text) => void (items[key] = text),
      removeItem: (key) => void delete items[key],
    });
    Object.defineProperty(self, "localStorage", { value: items });
  }

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  const stored = (key) => {
    try {
      return JSON.parse(localStorage.getItem(prefix + key) ?? "null");
    } catch {
      return null;
    }
  };

  // The loader hides index.html's own report of a failure. If it never ran, that report is true.
  addEventListener("load", () => {
    if (root.dataset.loader) return;
    root.dataset.loader = "missing";
    byId("table").dataset.state = "error";
    byId("retry").onclick = (event) => {
      event.preventDefault();
      // The browser may have cached a damaged copy.
      const fresh = fetch(document.scripts[0].src, { cache: "reload" }).then((it) => it.blob());
      const timeUp = new Promise((resolve) => setTimeout(resolve, 5000));
      const reload = () => location.reload();
      Promise.race([fresh, timeUp]).then(reload, reload);
    };
  });

  const settings = stored("settings") ?? {};
  const themes = (address.get("theme") ?? "").split(" ");
  const isScheme = (name) => name === "light" || name === "dark";
  const prefers = (query) => matchMedia(query).matches;
  root.dataset.scheme =
    [...themes, settings.scheme].find(isScheme) ??
    (prefers("(prefers-color-scheme: dark)") ? "dark" : "light");
  const usual = settings.table ?? root.dataset.table ?? "green";
  root.dataset.table = themes.find((name) => name && !isScheme(name)) ?? usual;
  root.dataset.back = settings.back ?? "lattice";
  if (settings.four_colours === "on") root.dataset.deck = "four";
  if (settings.own_letters === "on") root.dataset.letters = "own";
  if (settings.left_handed === "on") root.dataset.hand = "left";
  if (settings.high_contrast === "on" || prefers("(prefers-contrast: more)")) {
    root.dataset.contrast = "high";
  }

  globalThis.patienceEarlyPresses = [];
  const picture = stored("picture");
  const named = ["game", "deal", "daily", "moves", "layout", "practice", "lesson", "puzzle", "drill"].filter((name) => address.has(name));
  const namesDeal = named.length > 1;
  const isOfThisGame =
    picture?.address &&
    named.every((name) => address.get(name) === picture.address[name]) &&
    (namesDeal ? named.length === Object.keys(picture.address).length : !picture.won);
  if (!isOfThisGame) return;

  function paint() {
    const table = byId("table");
    const [width, height, cardWidth, cardHeight] = picture.size;
    const scale = Math.min(table.clientWidth / width, table.clientHeight / height);
    const margin = (table.clientWidth - width * scale) / 2;
    const px = (length) => `${length * scale}px`;
    const add = (parent, className) =>
      parent.appendChild(Object.assign(document.createElement("div"), { className }));
    table.style.cssText = `--card-w:${px(cardWidth)};--card-h:${px(cardHeight)}`;
    for (const [name, x, y, face, fan, cards, indexScale = 1] of picture.piles) {
      const pile = add(table, "pile");
      Object.assign(pile.dataset, { pile: name, face, fan });
      pile.style.cssText = `left:${margin + x * scale}px;top:${px(y)};--index-scale:${indexScale}`;
      pile.toggleAttribute("data-tight", indexScale < 1);
      for (const [code, across, down] of cards) {
        const card = add(pile, "card");
        if (code) Object.assign(card.dataset, { card: code, at: name });
        card.style.translate = `${px(across)} ${px(down)}`;
      }
    }
    for (const [id, text] of Object.entries(picture.text)) {
      byId(id).textContent = text;
    }
  }

  // Taps and drags on the picture wait for py/patience/ui/input/pointer.py, which plays them.
  function notePresses() {
    const SLIP = 26; // as in gestures.py
    const pileOf = (element) => element?.closest(".pile")?.dataset.pile ?? "";
    const presses = new Map();
    addEventListener("pointerdown", (event) => {
      const isEarly = byId("table").dataset.state === "loading" && !event.button;
      if (isEarly && pileOf(event.target)) presses.set(event.pointerId, event);
      else presses.delete(event.pointerId);
    }, true);
    addEventListener("pointerup", ({ pointerId, clientX: x, clientY: y }) => {
      const down = presses.get(pointerId);
      if (!presses.delete(pointerId)) return;
      const { target, clientX, clientY, timeStamp } = down;
      const [pile, code] = [pileOf(target), target.dataset.card ?? ""];
      const isDrag = Math.hypot(x - clientX, y - clientY) > SLIP && pile !== "stock";
      const onto = isDrag ? pileOf(document.elementFromPoint(x, y)) : "";
      if (isDrag && (!onto || onto === pile)) return;
      (code ? target : target.closest(".pile")).classList.add(code ? "held" : "target");
      globalThis.patienceEarlyPresses.push([pile, code, onto, [clientX, clientY], [x, y], timeStamp]);
    }, true);
  }

  root.dataset.picture = "";
  // This fires once the page is parsed, before any module script runs.
  document.addEventListener("readystatechange", () => {
    try {
      paint();
      notePresses();
    } catch {
      delete root.dataset.picture;
      byId("table").replaceChildren();
    }
  }, { once: true });
})();
