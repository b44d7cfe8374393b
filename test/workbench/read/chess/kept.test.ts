// Columns and tags of the user's own. Text in a regression is checked against indicators made by hand.
import { expect, test } from "vitest";
import { gameRows, regress, select, subgroups } from "../../../../lib/chess";
import { simulatedGames } from "../../../simulated-games";
import { read } from "../reading";

const keep = ["federation", "round"];
const kept = async (content, names = keep) =>
  gameRows((await read(content, { keep: names })).sample).map((row) =>
    names.map((name) => row[name]),
  );
const TABLE = `Result,wElo,bElo,Federation,ROUND
1,2000,1900,NOR,1
1,,1900,PER,2
0,2000,1900,nor ,3.0
0,2000,1900,,NA
`;

test("kept columns hold numbers or text, and stay with their games", async () => {
  expect(await kept(TABLE)).toEqual([
    ["NOR", 1],
    ["NOR", 3],
    ["", NaN],
  ]);
  const { sample, report } = await read(TABLE, { keep });
  expect(gameRows(select(sample, (game) => game.round > 1))).toMatchObject([
    { score: 0, round: 3 },
  ]);
  expect(report.notes).toContain("Kept round as numbers. Games without it: 1.");
  expect(() => select(sample, (game) => game.federaton)).toThrow(/Did you mean "federation"/);
  expect((await read(TABLE)).sample.kept).toBeUndefined();
});

test.each([
  [",", ['"1,500"', "2.5"], [1500, 2.5]],
  [",", ["1.500", "2"], [1.5, 2]],
  [";", ["1.500", "2,5"], [1500, 2.5]],
  [";", ["1.500", "2.5"], [1.5, 2.5]],
])("between %j, %j are %j", async (separator, cells, numbers) => {
  const rows = [["Result", "wElo", "bElo", "prize"], ...cells.map((cell) => [1, 2000, 1900, cell])];
  const content = rows.map((row) => row.join(separator)).join("\n");
  expect((await kept(content, ["prize"])).flat()).toEqual(numbers);
});

const game = (tags) =>
  `[Result "1-0"]\n[WhiteElo "2000"]\n[BlackElo "1900"]\n${tags}\n\n1. e4 1-0\n\n`;

test("PGN tags are kept too, and a game may lack one", async () => {
  const content = game('[Round "1"]\n[Federation "Perú"]') + game('[Round "2"]');
  expect(await kept(content)).toEqual([
    ["Perú", 1],
    ["", 2],
  ]);
});

test.each([
  [TABLE, ["country"], /no column "country" to keep. Columns found/],
  [game('[Round "1"]'), ["country"], /no game has such a tag/],
  [TABLE, ["year"], /every game has a field of that name/],
  [TABLE, ["round", "Round"], /twice/],
  [TABLE, [3], /list of headers/],
  ["pair,diffLow,diffHigh,wins,draws,losses\nMM,0,25,1,2,3\n", keep, /holds counts/],
])("what cannot be kept is an error: %#", (content, names, message) =>
  expect(read(content, { keep: names })).rejects.toThrow(message),
);

test("a kept column makes subgroups, and text in a regression becomes indicators", async () => {
  const { sample } = await read(simulatedGames(5000).replace(",NOR,", ",,"), { keep });
  const groups = subgroups(sample, { by: "federation" });
  expect(groups.map(({ group }) => group).slice(0, 3)).toEqual(["IND", "NOR", "PER"]);
  expect(groups).toEqual(subgroups(sample, { by: (game) => game.federation }));

  const rows = regress(sample, { terms: ({ woman, federation }) => ({ federation, woman }) });
  const byHand = regress(sample, {
    terms: ({ woman, federation }) => ({
      "federation: NOR vs IND": federation ? federation === "NOR" : NaN,
      "federation: PER vs IND": federation === "PER",
      woman,
    }),
  });
  expect(rows).toEqual(byHand);
  expect(rows[0].leftOut).toBe(1);
  const fit = (term) => () => regress(sample, { terms: (game) => ({ term: term(game) }) });
  expect(fit(() => "a")).toThrow(/"a" in every game/);
  expect(fit((game) => `${game.diff}`)).toThrow(/over 200 values/);
  expect(fit((game) => game.woman && game.federation)).toThrow(/text in every game/);
});
