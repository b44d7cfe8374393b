import js from "@eslint/js";
import imports from "eslint-plugin-import";
import globals from "globals";
import typescript from "typescript-eslint";

// Imports point down this list, and never sideways: each line may use only the lines below it.
const LAYERS = [
  ["cli", "index.ts"],
  ["workbench/cli"],
  ["workbench/site"],
  ["workbench/kernel"],
  ["workbench/cells/node"],
  ["workbench/cells/*.ts"],
  ["workbench/manuscript"],
  ["workbench/figures", "workbench/read"],
  ["petrie", "chess"],
  ["basics"],
].map((names) => names.map((name) => `lib/${/\.ts$/.test(name) ? name : `${name}/**/*`}`));

const zones = LAYERS.flatMap((layer, depth) =>
  layer.flatMap((target) =>
    LAYERS.slice(0, depth + 1)
      .flat()
      .filter((from) => from !== target)
      .map((from) => ({ target, from })),
  ),
);

const ANYWHERE = ["lib/{basics,petrie,chess}/**", "lib/workbench/cells/*.ts"];

export default typescript.config(
  { ignores: ["dist", "out", ".outnumbered"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["lib/**/*.ts"],
    plugins: { import: imports },
    settings: { ...imports.flatConfigs.typescript.settings },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "import/no-restricted-paths": ["error", { zones, basePath: import.meta.dirname }],
      "import/no-cycle": ["error", { ignoreExternal: true, disableScc: true }],
    },
  },
  {
    files: ANYWHERE,
    rules: {
      "import/no-nodejs-modules": "error",
      "no-restricted-globals": ["error", "process", "Buffer", "require", "__dirname"],
    },
  },
  { files: ["lib/**/*.js", "**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  {
    files: ["lib/workbench/{site/browser,kernel/lab}/**", "test/system/**"],
    languageOptions: { globals: globals.browser },
  },
);
