import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

const ROOT = resolve(import.meta.dirname, "..");

/**
 * Has the tests import the build in place of its source. That is what users run, and it is several
 * times as fast as source that vitest has instrumented.
 */
export const built = {
  name: "built",
  enforce: "pre",
  config: () => ({ test: { server: { deps: { external: [/\/dist\//] } } } }),
  resolveId(source, importer) {
    if (!source.startsWith("..")) return;
    const path = join(ROOT, "dist", relative(ROOT, resolve(dirname(importer), source)));
    return [`${path}.js`, join(path, "index.js")].find(existsSync);
  },
};
