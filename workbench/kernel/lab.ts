// JupyterLab with our kernel and figure viewer. All that it stores stays in .outnumbered/.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { InputError } from "../../lib/basics/errors";
import { PACKAGE_ROOT, projectRoot, VERSION, writeWhole } from "../cells/node/files";
import { init } from "./init";
import { ownNotebooks } from "./ipynb";
import { KERNEL_NAME, writeKernelSpec } from "./kernel-spec";

const LAB_FILES = join(PACKAGE_ROOT, "workbench", "kernel", "lab");
const WINDOWS = process.platform === "win32";

const succeeds = (
  command: string,
  words: string[],
  stdio: "ignore" | "inherit" = "inherit",
): boolean => spawnSync(command, words, { stdio }).status === 0;

function findJupyterLab(home: string): string {
  const environment = join(home, "python");
  const inside = (program: string): string =>
    join(environment, WINDOWS ? "Scripts" : "bin", program);
  const own = inside("jupyter-lab");
  const found = ["jupyter-lab", own].find((command) => succeeds(command, ["--version"], "ignore"));
  if (found) return found;
  const routes: Record<string, () => boolean> = {
    "Python's venv": () =>
      (WINDOWS ? ["py", "python"] : ["python3", "python"]).some((python) =>
        succeeds(python, ["-m", "venv", environment]),
      ) &&
      succeeds(inside("python"), ["-m", "pip", "install", "--no-cache-dir", "jupyterlab>=4,<5"]),
    micromamba: () => {
      const where = ["--root-prefix", join(home, "mamba"), "--prefix", environment];
      return succeeds("micromamba", [
        "create",
        "-y",
        "-q",
        ...where,
        "--override-channels",
        "-c",
        "conda-forge",
        "jupyterlab=4",
      ]);
    },
  };
  for (const [name, install] of Object.entries(routes)) {
    console.error(`Setting up JupyterLab in ${environment} with ${name}...`);
    rmSync(environment, { recursive: true, force: true });
    if (install()) return own;
  }
  rmSync(environment, { recursive: true, force: true });
  throw new InputError(
    "JupyterLab could not be set up. Install one of these, then try again:\n" +
      "  Python 3.10 or newer with venv and pip (on Debian or Ubuntu: apt install python3-venv)\n" +
      "  micromamba\n" +
      "  JupyterLab 4 itself, so that jupyter-lab is on the PATH",
  );
}

/** A prebuilt extension: JupyterLab loads it as it is, with no build and no network. */
function writeViewer(jupyterData: string): void {
  const folder = join(jupyterData, "labextensions", "outnumbered-plotly");
  const _build = { load: "static/lab-viewer.js", mimeExtension: "./viewer", extension: "./links" };
  const manifest = {
    name: "outnumbered-plotly",
    version: VERSION,
    jupyterlab: { mimeExtension: true, extension: true, _build },
  };
  writeWhole(join(folder, "package.json"), JSON.stringify(manifest));
  writeWhole(join(folder, _build.load), readFileSync(join(LAB_FILES, "viewer.js")));
  writeWhole(
    join(folder, "static", "plotly.min.js"),
    readFileSync(require.resolve("plotly.js-dist-min")),
  );
}

export async function lab(extra: string[]): Promise<void> {
  const root = projectRoot();
  const home = join(root, ".outnumbered");
  writeWhole(join(home, ".gitignore"), "*\n");
  const command = findJupyterLab(home);
  // Edits to the notebooks inside node_modules would be lost at the next install.
  if (!ownNotebooks()) init(root);
  writeKernelSpec(join(home, "data"));
  writeViewer(join(home, "data"));
  const notices = join(
    home,
    "settings",
    "@jupyterlab",
    "apputils-extension",
    "notification.jupyterlab-settings",
  );
  if (!existsSync(notices))
    writeWhole(notices, JSON.stringify({ fetchNews: "false", checkForUpdates: false }));
  const env = {
    ...process.env,
    JUPYTER_PATH: join(home, "data"),
    JUPYTER_DATA_DIR: join(home, "data"),
    JUPYTER_CONFIG_DIR: join(home, "config"),
    JUPYTER_CONFIG_PATH: LAB_FILES,
    JUPYTER_RUNTIME_DIR: join(home, "runtime"),
    JUPYTERLAB_SETTINGS_DIR: join(home, "settings"),
    JUPYTERLAB_WORKSPACES_DIR: join(home, "workspaces"),
    IPYTHONDIR: join(home, "ipython"),
  };
  const options = [
    "--ip=127.0.0.1",
    // The file browser starts among the notebooks, and reaches out/.
    `--ServerApp.root_dir=${root}`,
    `--FileContentsManager.preferred_dir=${relative(root, ownNotebooks()!)}`,
    `--MappingKernelManager.default_kernel_name=${KERNEL_NAME}`,
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    ...(process.getuid?.() === 0 ? ["--allow-root"] : []),
  ];
  const server = spawn(command, [...options, ...extra], { env, stdio: "inherit" });
  // The terminal sends Ctrl-C to JupyterLab too, which asks before it stops.
  process.on("SIGINT", () => {}).on("SIGTERM", () => server.kill());
  [process.exitCode] = await once(server, "exit");
}
