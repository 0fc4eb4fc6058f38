import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-nested-ternary": "error", "no-var": "error", "prefer-const": "error" },
  },
  // A page joins its scripts, so each says what it declares for the others, and what it takes from them.
];
