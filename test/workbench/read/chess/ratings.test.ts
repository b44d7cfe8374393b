import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRatings } from "../../../../workbench/read/chess/ratings";
import { file, REAL, ROOT, text } from "../../../helpers";

const read = (content, options) => readRatings([file(content, "list.txt")], options);

// The numbers of rated players and the sums of their ratings are awk's, from each file's own columns.
test.skipIf(!REAL).each([
  ["JAN01FRL.TXT.gz", 36_978, 81_448_854],
  ["JUL01FRL.TXT.gz", 38_622, 84_982_007],
  ["JAN04FRL.TXT.gz", 50_458, 109_469_340],
  ["blitz_sep14frl.txt.gz", 31_342, 59_757_577],
  ["players.txt", 286, 422_114],
  ["one-player.xml", 1, 2812],
])("%s gives its ratings", async (name, count, sum) => {
  const { players } = await readRatings([join(REAL, "fide", name)]);
  expect([players.length, players.reduce((all, { rating }) => all + rating, 0)]).toEqual([
    count,
    sum,
  ]);
});

test.skipIf(!REAL)("the shipped counts are those of the list", () => {
  const words = [join(ROOT, "data/count-fide.mjs"), join(REAL, "fide/december-2019.csv.gz")];
  const counts = execFileSync(process.execPath, words, { encoding: "utf8" });
  expect(counts === text(ROOT, "data/fide-2019.csv")).toBe(true);
});

const player = fc.record({
  sex: fc.constantFrom("M", "F"),
  rating: fc.option(fc.integer({ min: 1000, max: 2900 }), { nil: "", freq: 3 }),
  rapid: fc.constantFrom("", 1750),
  born: fc.constantFrom(1950, 2004),
  federation: fc.constantFrom("NOR", "IND"),
  active: fc.boolean(),
});

const flagOf = ({ sex, active }) => (sex === "F" ? "w" : "") + (active ? "" : "i");
const columns = (...cells) =>
  cells.map((cell, at) => String(cell).padEnd([15, 61, 4, 4, 6, 4, 6, 4, 6, 4][at])).join("");
const LAYOUTS = {
  text: (players) => [
    columns("ID Number", "Name", "Fed", "Sex", "SRtng", "SGm", "RRtng", "RGm", "B-day", "Flag"),
    ...players.map((one, at) =>
      columns(
        at + 1,
        `Player ${at}`,
        one.federation,
        one.sex,
        one.rating,
        one.rating && 0,
        one.rapid,
        one.rapid && 0,
        one.born,
        flagOf(one),
      ),
    ),
  ],
  xml: (players) => [
    "<playerslist>",
    ...players.map(
      (one, at) =>
        `<player><fideid>${at + 1}</fideid><country>${one.federation}</country><sex>${one.sex}</sex>` +
        `<rating>${one.rating}</rating><rapid_rating>${one.rapid}</rapid_rating>` +
        `<birthday>${one.born}</birthday><flag>${flagOf(one)}</flag></player>`,
    ),
    "</playerslist>",
  ],
  table: (players) => [
    "Gender;Elo;Year of birth;Country;Active",
    ...players.map((one) => [one.sex, one.rating, one.born, one.federation, one.active].join(";")),
  ],
  "table with flags": (players) => [
    "sex,rating,born,fed,flag",
    ...players.map((one) => [one.sex, one.rating, one.born, one.federation, flagOf(one)].join()),
  ],
};

test.each(Object.keys(LAYOUTS))("a list as %s gives back its rated players", async (layout) => {
  await fc.assert(
    fc.asyncProperty(fc.array(player, { minLength: 1 }), async (listed) => {
      const rated = listed.filter(({ rating }) => rating);
      fc.pre(rated.length > 0);
      const { players, notes } = await read(LAYOUTS[layout](listed).join("\r\n"));
      expect(players).toEqual(
        rated.map(({ sex, rating, born, federation, active }) => {
          const women = Number(sex === "F");
          return { rating, men: 1 - women, women, birthYear: born, federation, active };
        }),
      );
      expect(notes[0].includes("no rating")).toBe(rated.length < listed.length);
    }),
    { numRuns: 25 },
  );
});

test("a table's own headers and codes can be named, and nobody is left out in silence", async () => {
  const { players, notes } = await read("id,Kind,Points\n1,2,1800\n2,1,1900\n2,1,1900\n3,,1500\n", {
    columns: { sex: "Kind", rating: "Points" },
    codes: { sex: { 1: "M", 2: "F" } },
  });
  expect(players).toMatchObject([
    { rating: 1800, women: 1 },
    { rating: 1900, men: 1 },
  ]);
  expect(notes).toEqual([
    "Rated players: 2. Left out (no known sex): 1. Left out (listed again): 1.",
    "Marked as active: 0. With a year of birth: 0. With a federation: 0.",
    'Read: "id" as id; "Kind" as sex; "Points" as rating.',
  ]);
});

test.each([
  ["fideId,sex\n1,F\n", /no column for the players' rating.*"rating=HEADER"/],
  ["name,rating\nPlayer 1,2000\n", /no column for the players' sex/],
  ["sex,rating\nF,0\nM,\n", /nobody in it has both.*no rating\): 2/],
  ["sex,rating\nF,2100\nM,21000\n", /line 3.*21000/],
  ["sex,rating\n2,2100\n", /line 2.*sex:CODE=MEANING/],
  ["id,sex,rating\n7,F,2100\n7,F,2050\n", /comes twice.*one date/],
  ["id,sex,rating\n7,F,2100\n7,M,2100\n", /comes twice, as F 2100 and as M 2100/],
  ["sex,rating,born\nF,2100,85\n", /line 2.*add "birthYear=" to columns/],
])("%j is refused with its cause", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("the standard rating comes first, and a column can be passed over", async () => {
  const { players } = await read("sex,Rating,Standard rating,born\nF,1500,2100,85\n", {
    columns: { birthYear: "" },
  });
  expect(players).toMatchObject([{ rating: 2100, birthYear: NaN }]);
});
