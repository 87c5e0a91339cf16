// The page's end of its conversation with <patience-game>, whose end is in embed.js.

export const embedded = parent !== self;

/** @param {string} parameters As in embed.js. */
const addressEnding = (parameters) => (parameters.length > 1000 ? "#" : "?") + parameters;

/**
 * @param {string} kind
 * @param {string} detail JSON, for the event that <patience-game> dispatches
 */
export function tellHost(kind, detail) {
  // Any page may embed the game, and nothing said here is private.
  if (embedded) parent.postMessage({ ...JSON.parse(detail), patience: kind }, "*");
}

/** @param {string} address */
function rewriteAddress(address) {
  // Without reloading, scrolling or adding to the host's history.
  const parameters = String(new URLSearchParams(address));
  history.replaceState(null, "", location.pathname + addressEnding(parameters));
}

addEventListener("message", ({ source, data }) => {
  if (!embedded || source !== parent) return;
  if (data?.patience === "open") {
    rewriteAddress(String(data.address));
    dispatchEvent(new PopStateEvent("popstate"));
  } else if (data?.patience === "language") {
    const parameters = new URLSearchParams((location.hash || location.search).slice(1));
    parameters.set("lang", String(data.lang));
    rewriteAddress(String(parameters));
    dispatchEvent(new Event("languagechange"));
  }
});
