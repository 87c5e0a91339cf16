// What the loader and embed.js both need of a catalogue. The builder puts this above each.
/* exported bestLanguage, filled */

/**
 * The first wanted language that was built: "de-AT" takes "de", and "pt" takes "pt-BR".
 * Failing that, the first that was built.
 * @param {(string | null | undefined)[]} wanted
 * @param {string[]} built
 */
function bestLanguage(wanted, built) {
  /** @param {string} tag */
  const base = (tag) => tag.split("-")[0];
  for (const given of wanted) {
    const tag = String(given).toLowerCase().replace("_", "-");
    const found =
      built.find((code) => code.toLowerCase() === tag) ||
      built.find((code) => base(code) === base(tag));
    if (found) return found;
  }
  return built[0];
}

/**
 * @param {string} pattern
 * @param {Record<string, unknown>} values
 */
function filled(pattern, values) {
  return pattern.replace(/\{(\w+)(:\w*)?\}/g, (_, name) => String(values[name]));
}
