// Rules that keep lib/ as plain as its formulas. Each is a pattern that the source must not have.
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../helpers";

const filesWith = (pattern, ...folders) =>
  folders
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
    )
    .filter((path) => path.endsWith(".ts") && pattern.test(readFileSync(join(ROOT, path), "utf8")))
    .map((path) => path.replaceAll(sep, "/"));

test("only games.ts packs or reads a game's outcome byte", () => {
  const byHand = /outcome(\[\w+(\.\w+)?\])? [%/] 3|3 \* \(?(pair|PAIRS)/i;
  expect(filesWith(byHand, "lib", "workbench")).toEqual(["lib/chess/games.ts"]);
});

test("only bins.ts rounds to the width of a bin", () => {
  const rounding = /Math\.(ceil|floor|round)\(.*\/ (bin|band)Width\)/;
  expect(filesWith(rounding, "lib", "workbench")).toEqual(["lib/chess/bins.ts"]);
});

test("lib catches nothing, and throws only errors", () => {
  expect(filesWith(/\} catch\b|\bthrow (?!new \w*Error\()\w+ ?[\w]*[(;]/, "lib")).toEqual([]);
});

test("lib names no command and no flag", () => {
  const command = /\b(npm|npx) |outnumbered (tally|run|lab|fetch)\b|["'`].* --[a-z$]/;
  expect(filesWith(command, "lib")).toEqual([]);
});
