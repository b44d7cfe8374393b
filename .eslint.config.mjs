import js from "@eslint/js";
import imports from "eslint-plugin-import";
import globals from "globals";
import typescript from "typescript-eslint";
import cells from "./test/review/lint-cells.mjs";

// Imports point down this list, and never sideways: each line may use only the lines below it.
const LAYERS = [
  ["workbench/index.ts", "workbench/cli"],
  ["workbench/site"],
  ["workbench/kernel"],
  ["workbench/cells/node"],
  ["workbench/cells/*.ts"],
  ["workbench/manuscript"],
  ["workbench/figures", "workbench/read"],
  ["lib/petrie", "lib/chess"],
  ["lib/basics"],
];
const READ_LAYERS = [["workbench/read/chess", "workbench/read/rooms"], ["workbench/read/formats"]];
const CHESS_LAYERS = [["lib/chess/index.ts"], ["lib/chess/reanalysis"], ["lib/chess/!(index).ts"]];

const filesOf = (name) => (name.endsWith(".ts") ? name : `${name}/**/*`);

const zones = [LAYERS, READ_LAYERS, CHESS_LAYERS].flatMap((layers) =>
  layers.flatMap((layer, depth) =>
    layer.flatMap((target) =>
      layers
        .slice(0, depth + 1)
        .flat()
        .filter((from) => from !== target)
        .map((from) => ({ target: filesOf(target), from: filesOf(from) })),
    ),
  ),
);

const ANYWHERE = ["lib/**", "workbench/cells/*.ts"];

export default typescript.config(
  { ignores: ["dist", "out", ".outnumbered"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["{lib,workbench}/**/*.ts"],
    plugins: { import: imports },
    settings: { ...imports.flatConfigs.typescript.settings },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "one-var": ["error", "never"],
      "no-restricted-syntax": [
        "error",
        {
          selector: "VariableDeclarator[id.elements.length>1][init.type='ArrayExpression']",
          message: "Declare one name to a line.",
        },
      ],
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
  {
    files: ["workbench/**/*.js", "**/*.cjs"],
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    files: ["workbench/{site/browser,kernel/lab}/**", "test/system/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["{notebooks,workbench/cli/templates}/*.ipynb"], processor: cells },
  {
    files: ["{notebooks,workbench/cli/templates}/*.ipynb/*.ts"],
    rules: {
      "no-undef": "error",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/no-unused-expressions": ["error", { allowTaggedTemplates: true }],
    },
  },
);
