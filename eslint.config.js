import js from "@eslint/js";
import globals from "globals";

const IN_BROWSER = ["static/js/**", "src/**"];

export default [
  { ignores: ["**/target/", "**/public/", "**/.zenrei-cache/", ".tools/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-irregular-whitespace": ["error", { skipTemplates: true }],
    },
  },
  { ignores: IN_BROWSER, languageOptions: { globals: globals.node } },
  {
    files: IN_BROWSER,
    // The syntax of the oldest browsers, which tests/browser/floor/data.js names.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Authors' text stays text: use dom.js.",
        })),
      ],
    },
  },
  // These hand functions to a page.
  { files: ["tests/browser/**", "bench/**"], languageOptions: { globals: globals.browser } },
];
