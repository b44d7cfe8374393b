import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// Imports point one way: cli -> notebook -> figures, read -> petrie, chess.
const mayNotImport = {
  petrie: ["chess", "read", "figures", "notebook", "cli"],
  chess: ["petrie", "read", "figures", "notebook", "cli"],
  read: ["figures", "notebook", "cli"],
  figures: ["read", "notebook", "cli"],
  notebook: ["cli"],
};

export default typescript.config(
  { ignores: ["dist", "out", ".outnumbered"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["lib/**/*.ts"],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  { files: ["lib/**/*.js", "**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  {
    files: ["lib/cli/browser/**", "test/workbench/**"],
    languageOptions: { globals: globals.browser },
  },
  Object.entries(mayNotImport).map(([folder, others]) => ({
    files: [`lib/${folder}/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns: others.map((name) => `**/${name}/*`) }],
    },
  })),
);
