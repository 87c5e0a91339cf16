// The page's end of its conversation with <patience-game>, whose end is in embed.js.

export const embedded = parent !== self;

export function tellHost(kind, game, deal, moves) {
  // Any page may embed the game, and nothing said here is private.
  if (embedded) parent.postMessage({ patience: kind, game, deal: deal ?? null, moves }, "*");
}

addEventListener("message", ({ source, data }) => {
  if (!embedded || source !== parent || data?.patience !== "open") return;
  // Without reloading, scrolling or adding to the host's history.
  history.replaceState(null, "", `?${new URLSearchParams(String(data.address))}`);
  dispatchEvent(new PopStateEvent("popstate"));
});
