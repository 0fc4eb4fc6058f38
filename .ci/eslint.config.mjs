import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-nested-ternary": "error", "no-var": "error", "prefer-const": "error" },
  },
  // The pages hold their scripts inline, and those that follow table.js use what it declares.
  { files: ["**/table.js"], rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^showTable$" }] } },
  { files: ["**/preview.js"], languageOptions: { globals: { byId: "readonly", shape: "readonly", showTable: "readonly" } } },
];
