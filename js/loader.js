// Shows how loading is going, and why it failed. A classic script with no imports, so that it
// can still speak where modules cannot load.

(() => {
  const STALL_SECONDS = 30;
  const DOWNLOAD_SHARE = 0.9; // of the bar; the rest is Python starting

  const [table, bar, text, retry] = ["table", "loading-bar", "loading-text", "retry"].map((id) =>
    document.getElementById(id),
  );
  const loadingText = text.textContent;
  let stall;
  let settled = false;

  function showError(reason) {
    table.dataset.state = "error";
    text.textContent = `The game could not start: ${reason.replace(/\.$/, "")}.`;
    retry.hidden = false;
  }

  function clearError() {
    if (retry.hidden) return;
    if (table.dataset.state === "error") table.dataset.state = "loading";
    text.textContent = loadingText;
    retry.hidden = true;
  }

  // A stall is not final: if bytes arrive after all, loading goes on.
  function showProgress(fraction) {
    if (settled) return;
    clearError();
    const value = Math.floor(fraction * DOWNLOAD_SHARE * 100) / 100; // each change costs a frame
    if (value > bar.value) bar.value = value;
    clearTimeout(stall);
    stall = setTimeout(
      showError,
      STALL_SECONDS * 1000,
      `nothing has happened for ${STALL_SECONDS} seconds`,
    );
  }

  async function load() {
    if (typeof WebAssembly !== "object") {
      throw new Error("this browser has no WebAssembly, or has it turned off");
    }
    if (self.origin === "null") {
      throw new Error(
        location.protocol === "file:"
          ? "it must come from a web server, not straight from a file"
          : "its frame's sandbox does not include allow-same-origin",
      );
    }
    showProgress(0);
    const { start } = await import("./page.js").catch((cause) => {
      throw new Error(`its scripts could not be loaded (${cause.message})`, { cause });
    });
    await start(showProgress);
    bar.value = 1;
    retry.hidden = true;
  }

  retry.addEventListener("click", () => location.reload());
  // From here on this page explains itself, so <patience-game> need not.
  if (parent !== self) parent.postMessage({ patience: "loading" }, "*");
  load()
    .catch((error) => showError(error.message || String(error)))
    .finally(() => {
      settled = true;
      clearTimeout(stall);
    });
})();
