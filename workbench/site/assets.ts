// The files that every page shares.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { PACKAGE_ROOT, writeWhole } from "../cells/node/files";

export const ASSETS = "outnumbered-assets";

export function writeAssets(out: string): void {
  const formulas = require.resolve("katex/dist/katex.min.css");
  const built = ["page.js", "page.css", "runtime.js", "exports.js"].map((name) =>
    join(PACKAGE_ROOT, "dist", "browser", name),
  );
  for (const path of [...built, formulas, require.resolve("plotly.js-dist-min")])
    writeWhole(join(out, ASSETS, basename(path)), readFileSync(path));
  cpSync(join(dirname(formulas), "fonts"), join(out, ASSETS, "fonts"), {
    recursive: true,
    filter: (path) => !/\.(ttf|woff)$/.test(path),
  });
  // From file://, a page cannot fetch data, but can load a script that holds them.
  const data = join(PACKAGE_ROOT, "data");
  for (const name of readdirSync(data, { recursive: true, encoding: "utf8" })) {
    if (!/\.(csv|pgn)(\.gz)?$/.test(name)) continue;
    const bytes = readFileSync(join(data, name));
    const text = (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
    writeWhole(
      join(out, ASSETS, "data", `${name}.js`),
      `outnumberedAsset(${JSON.stringify(text)});\n`,
    );
  }
}
