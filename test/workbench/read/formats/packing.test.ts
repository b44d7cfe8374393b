// Zstandard frames are built here from RFC 8878. The .zst files in faults/ are by the zstd command.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { utils, write } from "@e965/xlsx";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readGames } from "../../../../workbench/read/chess/games";
import { unzstd } from "../../../../workbench/read/formats/zstd";
import { folder } from "../../../helpers";
import { cut, listed, read } from "../reading";

const fault = (name) => readFileSync(join(__dirname, "../faults", name));
const ZSTD = fault("two-games.pgn.zst");
const TABLE = "Result,wElo,bElo\n1,2100,2000\n";

async function unpacked(bytes, sizes = [1e6]) {
  const chunks = (async function* () {
    yield* cut(bytes, sizes);
  })();
  const parts = [];
  for await (const part of unzstd({ name: "file", chunks })) parts.push(part);
  return Buffer.concat(parts).toString();
}

test("reads Zstandard that begins with a skippable frame", async () =>
  expect((await read(ZSTD)).report).toMatchObject({ read: 2, counted: 2 }));

test("Zstandard of many frames and blocks unpacks whole, wherever chunks end", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1 }), async (sizes) => {
      // Three frames, each of 20,000 times this line.
      expect(await unpacked(fault("frames.zst"), sizes)).toBe("1,MM,2100,2000\n".repeat(60_000));
    }),
    { numRuns: 10 },
  ));

test("no changed bit or cut in Zstandard changes the text unseen", async () => {
  const whole = await unpacked(ZSTD);
  for (let at = 13; at < ZSTD.length; at++) {
    const changed = Buffer.from(ZSTD);
    changed[at] ^= 1 << (at % 8);
    expect(await unpacked(changed).catch(() => whole)).toBe(whole);
    await expect(read(ZSTD.subarray(0, at))).rejects.toThrow(/cut off or damaged/);
  }
});

test("Zstandard is held to the limits on unpacking", async () => {
  // Each block is a run of 128 kB of spaces.
  const runs = (window) =>
    Buffer.from(`28b52ffd00${window}${"02001020".repeat(600)}03001020`, "hex");
  await expect(unpacked(runs("38"))).rejects.toThrow(/unpacks to more than 64 MB/);
  await expect(read(runs("a0"))).rejects.toThrow(/window of over 128 MB/);
});

function workbook(rows, merges = [], bookType = "xlsx") {
  const sheet = { ...utils.aoa_to_sheet(rows), "!merges": merges.map(utils.decode_range) };
  return write(utils.book_new(sheet), { type: "buffer", bookType });
}

test("a merged cell holds for all its games, but a game two rows high is one game", async () => {
  const { report } = await read(fault("merged-event.xlsx"), { classicalOnly: true });
  expect(report).toMatchObject({ read: 5, counted: 2 });
  const tall = workbook(
    [["Result", "wElo", "bElo"], [1, 2100, 2000], [], [0, 2100, 2000]],
    ["A2:A3", "B2:B3", "C2:C3"],
  );
  expect(listed(await read(tall))).toEqual(["1 ? 2100 2000", "0 ? 2100 2000"]);
});

const ods = workbook([["Result", "wElo", "bElo"]], [], "ods");
const deflate64 = Buffer.from(zipSync({ "a.csv": Buffer.from(TABLE) }));
deflate64[8] = deflate64[deflate64.indexOf("PK\x01\x02") + 10] = 9;

test.each([
  ["a workbook with a changed bit", fault("damaged-one-bit.xlsx"), /damaged \(wrong checksum/],
  ["a tar archive", fault("pgn-and-csv.tar.gz"), /tar archive. Unpack it/],
  ["Deflate64", deflate64, /a.csv: it is zipped with Deflate64.*Unpack/],
  ["an .ods file", ods, /OpenDocument.*Save it as CSV or xlsx/],
])("refuses %s with the cause", (_, content, message) =>
  expect(read(content)).rejects.toThrow(message),
);

test("an .ods file in a folder, and a large stranger in a zip, are skipped with a warning", async () => {
  const notes = Buffer.from(Array.from({ length: 400_000 }, (_, line) => line).join("\n"));
  const zip = zipSync({ notes, "games.csv": Buffer.from(TABLE) });
  const { report } = await readGames([folder({ "a.ods": ods, "b.zip": zip })]);
  expect(report.counted).toBe(1);
  expect(report.warnings.join()).toMatch(/a.ods was skipped.*OpenDocument.*notes was skipped/);
});

test("a file of many chunks is read whole, plain or packed", async () => {
  const ratings = Array.from({ length: 200_000 }, (_, game) => 1000 + (game % 1999));
  const plain = Buffer.from(
    `Result,wElo,bElo\n${ratings.map((rating) => `1,${rating},2000\n`).join("")}`,
  );
  const stored = (bytes) => gzipSync(bytes, { level: 0 });
  const zip = zipSync({ plain }, { level: 0 });
  for (const content of [plain, stored(plain), zip, stored(zip)])
    expect((await read(content)).sample.whiteRating.join()).toBe(ratings.join());
});
