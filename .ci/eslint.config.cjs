// .ci/run puts the two packages on NODE_PATH.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },

  // Go puts these scripts together, so each uses names that another part declares.
  { files: ["**/widget/controls.js"], rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^render$" }] } },
  { files: ["**/widget/notebook.js"], languageOptions: { globals: { render: "readonly" } } },
  { files: ["**/player.js"], languageOptions: { globals: { styles: "readonly" } } },
  { files: ["**/browser/web/*.js"], languageOptions: { sourceType: "script" } },
  // This one is the body of an event handler.
  { files: ["**/light.js"], languageOptions: { sourceType: "script", parserOptions: { ecmaFeatures: { globalReturn: true } } } },
];
