import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["site/**"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and send some of their functions to run in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
