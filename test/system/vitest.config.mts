import { defineConfig } from "vitest/config";
import { built } from "../built.mts";

const INSTALL = "test/system/install.test.ts";

// These need the programs that .ci/run installs, and the npm registry.
export default defineConfig({
  plugins: [built],
  test: {
    setupFiles: "test/setup.ts",
    testTimeout: 1_800_000,
    hookTimeout: 900_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 120_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: "browsers",
          include: ["test/system/*.test.ts"],
          exclude: [INSTALL],
          globalSetup: "test/full-run.ts",
        },
      },
      { extends: true, test: { name: "install", include: [INSTALL] } },
    ],
  },
});
