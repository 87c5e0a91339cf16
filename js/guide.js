// Gives a guide's cards the letters, colours and back that the player chose at the table.
try {
  const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const settings = JSON.parse(localStorage[`patience:${new URL("../../", src).pathname}:settings`]);
  const { dataset } = document.documentElement;
  if (settings.own_letters === "on") dataset.letters = "own";
  if (settings.four_colours === "on") dataset.deck = "four";
  if (settings.back) dataset.back = settings.back;
} catch {
  // Nothing is stored, or storage is denied: the usual cards do.
}
