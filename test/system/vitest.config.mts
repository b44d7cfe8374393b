import { defineConfig } from "vitest/config";

// These need JupyterLab, Chromium and poppler on the PATH, and the npm registry.
export default defineConfig({
  test: {
    include: ["test/system/*.test.ts", "test/release/*.test.ts"],
    setupFiles: "test/setup.ts",
    testTimeout: 1_800_000,
    hookTimeout: 900_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 600_000 } },
  },
});
