// Builds our danfojs, and what the pages load. Part of the build, so users need no bundler.
const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { build } = require("esbuild");
const { buildDanfo, slim } = require("../danfojs/build");

const outdir = join(__dirname, "..", "..", "dist", "browser");
const own = (name) => join(__dirname, "browser", name);

/** Takes pairs: a pattern for the imports of a module that needs Node, and what stands in for it. */
const standIns = (...pairs) => ({
  name: "stand-ins",
  setup({ onResolve }) {
    for (const [filter, name] of pairs) {
      onResolve({ filter }, ({ importer }) =>
        importer.startsWith(own("")) || !importer.endsWith(".ts") ? undefined : { path: own(name) },
      );
    }
  },
});

const shared = { bundle: true, minify: true, target: "es2022", outdir, logLevel: "error" };
const likeNode = { inject: [own("worker/globals.js")], define: { global: "globalThis" } };

Promise.all([
  buildDanfo(),
  build({ ...shared, entryPoints: { page: own("page/main.ts") } }),
  build({
    ...shared,
    entryPoints: { runtime: own("worker/main.ts") },
    ...likeNode,
    plugins: [
      standIns(
        [/^(\.|\.\.\/formats)\/source$/, "worker/files.ts"],
        [/^\.\/fonts$/, "worker/fonts.ts"],
      ),
      slim,
    ],
    // An error's name is shown.
    keepNames: true,
  }),
  build({
    ...shared,
    entryPoints: { exports: own("exports/main.ts") },
    ...likeNode,
    plugins: [
      standIns([/^\.\/window$/, "exports/window.ts"], [/\/font-files$/, "exports/font-files.ts"]),
    ],
    alias: { pdfkit: "pdfkit/js/pdfkit.standalone.js" },
    loader: { ".ttf": "binary" },
  }),
]).then(
  () => {
    // From file://, a page cannot start a worker by its address, but can load its source as text.
    const path = join(outdir, "runtime.js");
    writeFileSync(path, `outnumberedAsset(${JSON.stringify(readFileSync(path, "utf8"))});\n`);
  },
  () => process.exit(1),
);
