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

addEventListener("message", ({ source, data }) => {
  if (!embedded || source !== parent || data?.patience !== "open") return;
  // Without reloading, scrolling or adding to the host's history.
  const parameters = String(new URLSearchParams(String(data.address)));
  history.replaceState(null, "", location.pathname + addressEnding(parameters));
  dispatchEvent(new PopStateEvent("popstate"));
});
