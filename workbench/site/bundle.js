// Builds our danfojs, and what the pages load. Part of the build, so users need no bundler.
const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { build } = require("esbuild");
const { buildDanfo, slim } = require("../danfojs/build");

const outdir = join(__dirname, "..", "..", "dist", "browser");
const own = (name) => join(__dirname, "browser", name);

/** Modules that need Node, and what stands in for each. */
const STAND_INS = [
  [/^(\.|\.\.\/formats)\/source$/, "worker/files.ts"],
  [/^\.\/fonts$/, "worker/fonts.ts"],
];

const plugin = {
  name: "stand-ins",
  setup({ onResolve }) {
    for (const [filter, name] of STAND_INS) {
      onResolve({ filter }, ({ importer }) =>
        importer.startsWith(own("")) || !importer.endsWith(".ts") ? undefined : { path: own(name) },
      );
    }
  },
};

const shared = { bundle: true, minify: true, target: "es2022", outdir, logLevel: "error" };

Promise.all([
  buildDanfo(),
  build({ ...shared, entryPoints: { page: own("page/main.ts") } }),
  build({
    ...shared,
    entryPoints: { runtime: own("worker/main.ts") },
    plugins: [plugin, slim],
    inject: [own("worker/globals.js")],
    define: { global: "globalThis" },
    // An error's name is shown.
    keepNames: true,
  }),
]).then(
  () => {
    // From file://, a page cannot start a worker by its address, but can load its source as text.
    const path = join(outdir, "runtime.js");
    writeFileSync(path, `outnumberedAsset(${JSON.stringify(readFileSync(path, "utf8"))});\n`);
  },
  () => process.exit(1),
);
