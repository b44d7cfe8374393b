// Builds danfojs-node without TensorFlow, mathjs, request and its old xlsx. It goes where everything
// in dist/ finds it first, in a checkout and in the published package alike.
const { cpSync, readFileSync, rmSync, statSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { build } = require("esbuild");
const standIns = require("./stand-ins");

const root = join(__dirname, "..", "..");
const source = join(root, "node_modules", "danfojs-node");
const target = join(root, "dist", "node_modules", "danfojs-node");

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
  const { name, version, license, main, types } = JSON.parse(
    readFileSync(join(source, "package.json")),
  );
  rmSync(target, { recursive: true, force: true });
  const isForTypes = (path) => statSync(path).isDirectory() || path.endsWith(".d.ts");
  cpSync(join(source, "dist"), join(target, "dist"), { recursive: true, filter: isForTypes });
  writeFileSync(
    join(target, "package.json"),
    JSON.stringify({ name, version, license, main, types }),
  );
  await build({
    entryPoints: [join(source, main)],
    outfile: join(target, main),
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
