import js from "@eslint/js";
import globals from "globals";

const LOADER = ["js/words.js", "js/language.js", "js/loader.js"];

export default [
  { ignores: ["*", "!js/", "!py/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_$", caughtErrorsIgnorePattern: "^_$" }],
      "prefer-const": "error",
    },
  },
  { files: ["js/*.js"], ignores: ["js/sw.js"], languageOptions: { globals: globals.browser } },
  { files: ["js/sw.js"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
  { files: ["js/early.js", "js/guide.js"], languageOptions: { sourceType: "script" } },
  // An old browser must be able to read the loader, to be told that it is too old.
  {
    files: LOADER,
    languageOptions: { sourceType: "script", ecmaVersion: 2020 },
    rules: {
      "no-restricted-syntax": ["error", "ChainExpression", "LogicalExpression[operator='??']"],
    },
  },
  { files: ["py/**/*.mjs"], languageOptions: { globals: globals.node } },
];
