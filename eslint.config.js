import js from "@eslint/js";
import globals from "globals";

const foundry = `
  ActiveEffect Actor ChatMessage Combat Combatant CONFIG CONST Folder Handlebars Hooks Item
  JournalEntry Macro RegionDocument Roll Scene TokenDocument User canvas dnd5e foundry fromUuid fromUuidSync game
  getDocumentClass ui`
  .trim()
  .split(/\s+/);

export default [
  { ignores: [".venv*/", "dist/", "foundry-module/vendor/"] },
  js.configs.recommended,
  { files: ["*.js", "scripts/**"], languageOptions: { globals: globals.node } },
  {
    files: ["foundry-module/**", "tests/**"],
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(foundry.map((name) => [name, "readonly"])) },
    },
    // The stand-in declares Foundry's classes under their own names.
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  {
    files: ["foundry-module/scripts/**"],
    ignores: ["foundry-module/scripts/systems/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "systems/dnd5e/(?!index\\.mjs$)", message: "Import its index.mjs." }] },
      ],
      "no-restricted-globals": ["error", "dnd5e"],
      "no-restricted-properties": ["error", { property: "DND5E" }, { property: "dnd5e" }],
    },
  },
];
