// Installs and builds a checkout. Plain JavaScript, because it runs before anything is installed.
const { spawnSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const { readdirSync, readFileSync, rmSync, statSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

const root = join(__dirname, "..", "..");
const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function step(label, ...command) {
  console.error(label);
  const { status } = spawnSync(process.execPath, command, { cwd: root, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/** Gives a checksum of the name and time of every file that the build reads. */
function stateOfSources() {
  const sources = ["lib", "workbench"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  const paths = [...sources, "tsconfig.json", "package.json", "node_modules/.package-lock.json"];
  const times = paths.map((path) => [path, changed(path)]);
  return createHash("sha256").update(JSON.stringify(times)).digest("hex");
}

/** Builds, unless no source has changed since the last build that succeeded. */
function build() {
  const note = join("dist", "sources.tsbuildinfo");
  const state = stateOfSources();
  if (changed(note) && readFileSync(join(root, note), "utf8") === state) return;
  rmSync(join(root, note), { force: true });
  step("Building...", join(root, "node_modules", "typescript", "bin", "tsc"));
  step("Bundling for the pages...", join(__dirname, "..", "site", "bundle.js"));
  writeFileSync(join(root, note), state);
}

const installing = process.env.npm_lifecycle_event === "prepare";
if (!installing && changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  // The compiler would leave an older version's files.
  rmSync(join(root, "dist"), { recursive: true, force: true });
  step("Installing...", process.env.npm_execpath, "ci", "--include=dev", "--no-audit", "--no-fund");
}
// npm also prepares a linked copy of the published package, which is built and has no source.
if (changed("tsconfig.json")) build();
