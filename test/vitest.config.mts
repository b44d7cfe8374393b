import { defineConfig } from "vitest/config";
import { built } from "./built.mts";

export default defineConfig({
  plugins: [built],
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/system/**"],
    setupFiles: "test/setup.ts",
    // These only end a hang: speed is measured by the benchmark.
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxWorkers: 2,
  },
});
