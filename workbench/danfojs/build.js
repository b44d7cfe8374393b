// Builds danfojs-node without TensorFlow, mathjs, request and its old xlsx. A checkout and
// the published package both use this build, so the package does not depend on danfojs-node.
const { cpSync, statSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { build } = require("esbuild");
const standIns = require("./stand-ins");

const root = join(__dirname, "..", "..");
const source = join(root, "node_modules", "danfojs-node");
const target = join(root, "dist", "workbench", "danfojs");

/** An esbuild plugin that gives danfojs the stand-ins. The pages' build uses it too. */
const slim = {
  name: "slim danfojs",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^.]/ }, ({ path, importer }) =>
      path in standIns && importer.includes("danfojs-node")
        ? { path, namespace: "slim" }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "slim" }, ({ path }) => ({
      contents: `module.exports = require("./stand-ins")[${JSON.stringify(path)}];`,
      resolveDir: __dirname,
    }));
  },
};

async function buildDanfo() {
  const isForTypes = (path) => statSync(path).isDirectory() || path.endsWith(".d.ts");
  cpSync(join(source, "dist"), join(target, "types"), { recursive: true, filter: isForTypes });
  writeFileSync(join(target, "index.d.ts"), 'export * from "./types/danfojs-node/src";\n');
  await build({
    entryPoints: [require.resolve("danfojs-node")],
    outfile: join(target, "index.js"),
    absWorkingDir: root,
    bundle: true,
    platform: "node",
    plugins: [slim],
    alias: { xlsx: join(__dirname, "xlsx.js") },
    external: ["@e965/xlsx"],
    logLevel: "error",
  });
}

module.exports = { buildDanfo, slim };
