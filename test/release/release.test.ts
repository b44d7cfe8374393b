// The two promises. Every expected value here was written by the release itself: see README.md.
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import {
  csv,
  expectNear,
  file,
  folder,
  outnumbered,
  outputsOf,
  ROOT,
  start,
  succeed,
  text,
} from "../helpers";

const RELEASE = join(__dirname, "0b15cdc");

describe("its notebooks", () => {
  const out = folder();
  beforeAll(async () => {
    const { stderr } = await succeed(
      outnumbered(["run", join(RELEASE, "notebooks"), "--out", out]),
    );
    expect(stderr).not.toContain("Warning");
  });

  test.each(readdirSync(join(RELEASE, "tables")))("save the same %s", (name) => {
    const [then, now] = [RELEASE, out].map((root) => csv(root, "tables", name));
    expect(now).toHaveLength(then.length);
    // The last digit of a logarithm differs between versions of Node.
    const near = (value) => (typeof value === "number" ? expect.closeTo(value, 9) : value);
    expect(now).toEqual(
      then.map((row) =>
        Object.fromEntries(Object.entries(row).map(([key, value]) => [key, near(value)])),
      ),
    );
  });

  test.each(readdirSync(join(RELEASE, "notebooks")))("%s shows the same numbers", (name) => {
    const numbersIn = (words) =>
      words.replaceAll(/(?<=\d),(?=\d)/g, "").match(/-?\d+(\.\d+)?(e-\d+)?/g);
    const then = numbersIn(text(RELEASE, "printed", name.replace("ipynb", "txt")));
    const now = numbersIn(
      outputsOf(out, "notebooks", name)
        .filter(({ data, metadata }) => !data?.["image/png"] && !metadata?.outnumbered?.saved)
        .map(({ text, data }) => [text ?? data["text/plain"]].flat().join(""))
        .map((shown) => shown.replace(/^Counted, though no moves.*/m, ""))
        // The release did not report games without moves, and dropped a frame's index.
        .map((shown) => (shown.startsWith("index ") ? shown.replace(/^ *\S+/gm, "") : shown))
        .join("\n"),
    );
    expect(now).toHaveLength(then.length);
    // It also rounded small values to zero.
    then.forEach((number, at) =>
      now[at].includes("e")
        ? expectNear(
            Number(now[at]),
            Number(number),
            0.5 * 10 ** -(number.split(".")[1]?.length ?? 0),
          )
        : expect(now[at]).toBe(number),
    );
  });
});

test.each([
  ["plain.csv", []],
  ["levels-and-ages.csv", ["--levels", "2", "--ages"]],
])("its counts file %s opens whole", async (name, bands) => {
  const path = join(RELEASE, "counts", name);
  const { stdout } = await succeed(outnumbered(["tally", path, "--bin-width", "250", ...bands]));
  expect(stdout).toBe(text(path));
});

test.each([
  [
    "twic-by-level.csv",
    ["--levels", "20"],
    "1999269e0a5179c36c66fa1ac7db07e134ad8c3ef411fb20908db9d626d2d77a",
  ],
  [
    "twic-by-age.csv",
    ["--levels", "5", "--ages"],
    "e60534499fc4f2ab0e6bbb62d0e13349893df303875a98c62eb578aceae608b7",
  ],
])("its shipped %s opens whole", async (name, bands, sha256) => {
  const { stdout } = await succeed(outnumbered(["tally", `outnumbered:${name}`, ...bands]));
  expect(createHash("sha256").update(stdout).digest("hex")).toBe(sha256);
});

test("a kernel that it registered still starts", async () => {
  // As "kernel install" wrote it.
  const spec = {
    argv: [process.execPath, join(ROOT, "dist/cli/kernel.js"), "{connection_file}"],
    display_name: "Outnumbered (TypeScript)",
    language: "typescript",
  };
  const env = {
    JUPYTER_DATA_DIR: folder({ "kernels/outnumbered/kernel.json": JSON.stringify(spec) }),
  };
  const words = ["run", "--kernel", "outnumbered", file("console.log(6 * 7)", "cell.ts")];
  expect((await succeed(start("jupyter", words, { env }).done)).stdout).toBe("42\n");
});

test("the command that it linked into users' folders still runs", async () => {
  const linked = join(ROOT, "lib/cli/outnumbered.js");
  expect((await succeed(start(linked, ["--help"]).done)).stdout).toContain("Usage: outnumbered");
});
