// Lists and kept columns that were once misread. The files are made up, and the right values are
// counted from their rows.
import { join } from "node:path";
import fc from "fast-check";
import { chess, loadGames, loadRatings, originOf } from "outnumbered";
import { expect, test } from "vitest";
import { gameRows } from "../../../../lib/chess";
import { originIn } from "../../../../workbench/cells/origins";
import { readGames } from "../../../../workbench/read/chess/games";
import { readRatings } from "../../../../workbench/read/chess/ratings";
import { untyped } from "../../../../workbench/read/formats/settings";
import { file, folder, text } from "../../../helpers";
import { listed, read } from "../reading";

const given = (name) => join(__dirname, "files", name);
const ratings = (path, columns = [], codes = []) =>
  readRatings([path].flat(), untyped({ columns, codes }));
const sexes = ({ players }) =>
  ["men", "women"].map((sex) => players.filter((player) => player[sex]).length);
const offered = (reading) =>
  reading.then(
    () => "no question",
    (error) =>
      error.problem.questions.flatMap(({ answers }) => answers.map((one) => one.settings.join())),
  );
const table = (header, rows, rowOf) =>
  [header, ...Array.from({ length: rows }, (_, row) => rowOf(row))].join("\n");
const sexOf = (row) => (row % 4 ? "M" : "F");

test("the few players whose id repeats in a FIDE list are left out, and the origin says so", async () => {
  const rated = await loadRatings(given("fide-one-id-twice.txt"));
  expect(rated.length).toBe(38);
  const result = chess.headCount(rated);
  expect(originOf(result)).toBe("fide-one-id-twice.txt; left out: 2 of 40 entries");
  expect(originIn(result, "result").data.join()).toContain("different ratings or sexes: 2");
});

test("lists of several dates are an error, in one file or in two", async () => {
  const list = text(given("fide-one-id-twice.txt")).replace(/^.*1814.*\r?\n/m, "");
  const later = list.replace("1667", "1670");
  for (const paths of [file(list + later), [file(list), file(later)]])
    await expect(ratings(paths)).rejects.toThrow(/comes twice.*one date/);
});

test("a mostly empty id yields to a full one, and alone it neither drops nor merges", async () => {
  const club = await ratings(given("dwz-id-and-fide-id.csv"), ["sex=Geschlecht", "rating=DWZ"]);
  expect(sexes(club)).toEqual([26, 13]);
  expect(club.notes.at(-1)).toMatch(/^Read: "ID" as id;.*Not read: .*"FIDE-ID"/);
  const sparse = table("fideId,sex,rating", 40, (row) => `${row < 3 ? "new" : ""},M,2000`);
  expect(sexes(await ratings(file(sparse)))).toEqual([40, 0]);
});

test("people who come twice are a question, also across files and with a name in parts", async () => {
  const path = given("two-months.csv");
  expect(await offered(ratings(path))).toEqual(["id=UNIQUE_NO", "id="]);
  expect((await ratings(path, ["id="])).players.length).toBe(78);
  const name = (row) => `${"ABCDEFGHIJKLMNOPQRST"[row]}x,${"abcdefghijklmno"[row % 15]}y`;
  const month = (gain) =>
    file(table("Last,First,sex,rating", 20, (row) => `${name(row)},${sexOf(row)},${1500 + gain}`));
  await expect(ratings([month(0), month(9)])).rejects.toThrow(/"id=Last", "id=First"/);
  const nameless = table(
    "sex,rating,list",
    8,
    (row) => `${sexOf(row)},2000,2025-0${1 + (row % 2)}`,
  );
  await expect(ratings(file(nameless))).rejects.toThrow(/"list" has several dates/);
});

test("a few namesakes are a question only if nothing tells them apart", async () => {
  const list = (id) =>
    file(table("Nr,Name,sex,rating", 40, (row) => `${id(row)},Player ${row % 39},M,${1500 + row}`));
  expect(sexes(await ratings(list((row) => 700_000 + row)))).toEqual([40, 0]);
  expect(await offered(ratings(list((row) => row + 1)))).toEqual(["id=Name", "id="]);
});

test("a table of counts is a question, and then gives its players", async () => {
  expect(await offered(ratings(given("counts.csv")))).toEqual(["count=count", "count="]);
  expect((await ratings(given("counts.csv"), ["count=count"])).players.length).toBe(2310);
});

test("a birthday that stands for none is unknown, or else a question", async () => {
  const bornBy1999 = ({ players }) => players.filter(({ birthYear }) => birthYear <= 1999).length;
  const path = given("birthday-1900.csv");
  expect(bornBy1999(await ratings(path, ["birthYear=BDATE"]))).toBe(26);
  const other = file(
    text(path)
      .replaceAll("1900/01/01", "1970/01/01")
      .replace(/\/04\/12,(.),,(\d)\d\d(\d)/g, "/0$2/1$3,$1,,2000"),
  );
  expect(await offered(ratings(other, ["birthYear=BDATE"]))).toContain("birthYear:1970/01/01=");
  expect(bornBy1999(await ratings(other, ["birthYear=BDATE"], ["birthYear:1970/01/01="]))).toBe(26);
  expect((await ratings(file("sex,rating,born\nM,2700,1868\n"))).players[0].birthYear).toBe(1868);
  const { sample } = await read("score,wElo,bElo,year,wBorn,bBorn\n1,2000,2000,2015,1900,1990\n");
  expect(gameRows(sample)).toMatchObject([{ whiteAge: NaN, blackAge: 25 }]);
});

test("a list that marks only women asks who the others are", async () => {
  const path = given("women-marked-only.csv");
  expect(await offered(ratings(path, ["rating=Rtg_Nat"]))).toEqual(["sex:=M", "sex:=?"]);
  expect(sexes(await ratings(path, ["rating=Rtg_Nat"], ["sex:=M"]))).toEqual([26, 13]);
  expect(sexes(await ratings(path, ["rating=Rtg_Nat"], ["sex:=?"]))).toEqual([0, 13]);
});

const madeUp = fc.uniqueArray(fc.stringMatching(/^q[a-z]{3,6}$/), { minLength: 4, maxLength: 4 });
const people = fc.array(
  fc.record({
    rating: fc.integer({ min: 1000, max: 2800 }),
    count: fc.integer({ min: 2, max: 60 }),
  }),
  { minLength: 8, maxLength: 80, size: "max" },
);
const LABELS = [(row) => `Player ${row}`, (row) => 700_000 + 13 * row, (row) => `NU${row}`];

test("under made-up headers, a table gives its true players or an error", async () => {
  const layout = fc.constantFrom("once", "months", "some twice", "counts");
  const inputs = [
    madeUp,
    people,
    layout,
    fc.constantFrom(...LABELS, (row) => 3 * row + 2),
    fc.boolean(),
  ];
  await fc.assert(
    fc.asyncProperty(...inputs, async (headers, listed, layout, label, isNumbered) => {
      const once = listed.map(({ rating, count }, row) => [sexOf(row), rating, label(row), count]);
      const rows = {
        once,
        months: [...once, ...once.map(([sex, rating, name]) => [sex, rating + 7, name, 0])],
        "some twice": [...once, ...once.filter((_, row) => row % 4 === 1)],
        counts: once.map(([sex, rating, , count]) => [sex, rating, "club", count]),
      }[layout];
      const lines = [headers, ...rows].map((cells, row) =>
        isNumbered ? [row || "id", ...cells] : cells,
      );
      const truth = listed.reduce((sum, { count }) => sum + (layout === "counts" ? count : 1), 0);
      const result = await ratings(file(lines.join("\n")), [
        `sex=${headers[0]}`,
        `rating=${headers[1]}`,
      ]).catch((error) => error);
      if (result.players) expect(result.players.length).toBe(truth);
      else expect(result.name).toBe("InputError");
    }),
    { numRuns: 150 },
  );
});

test("a list of named players causes no question, whatever else it says of them", async () => {
  await fc.assert(
    fc.asyncProperty(madeUp, people, fc.constantFrom(...LABELS), async (headers, listed, label) => {
      const content = table(`sex,rating,born,${headers}`, listed.length, (row) => {
        const { rating, count } = listed[row];
        return [
          sexOf(row),
          rating,
          1940 + (row % 67),
          label(row),
          count,
          `Club ${row % 13}`,
          rating - 40,
        ];
      });
      expect((await ratings(file(content))).players.length).toBe(listed.length);
    }),
    { numRuns: 50 },
  );
});

const kept = async (path, name) =>
  gameRows((await readGames([path], { keep: [name] })).sample).map((game) => game[name]);

test("a round with a board is a round, by its name or by its values", async () => {
  const rounds = await kept(given("round-and-board.pgn"), "round");
  expect(rounds.filter((round) => round <= 3).length).toBe(36);
  const column = (...cells) =>
    file(table("score,wElo,bElo,x", 3, (row) => `1,2000,2000,${cells[row]}`));
  expect(await kept(column("1.1", "1.10", "2.3"), "x")).toEqual([1, 1, 2]);
  expect(await kept(column("1.1", "1.25", "2.3"), "x")).toEqual([1.1, 1.25, 2.3]);
});

test("each file has its own thousands, and true and false are booleans", async () => {
  expect(await kept(given("keep-two-files"), "prize")).toEqual([1500, 900, 2500, 800]);
  const same = {
    "a.csv": "score,wElo,bElo,x\n1,2000,2000,1.500\n",
    "b.csv": "score;wElo;bElo;x\n0;2000;2000;1.500\n",
  };
  expect(await kept(folder(same), "x")).toEqual([1.5, 1500]);
  expect(await kept(given("keep-true-false.csv"), "online")).toEqual([false, true, false]);
});

test("an entry in columns applies to the tables that have its header, and one must", async () => {
  const games = ["Points", "Punkte", "Result"].map((score, place) =>
    file(`${score},wElo,bElo,wId,bId,Note\n${place / 2},2000,1900,1,2,\n`),
  );
  const players = [file("Nr,sex\n1,F\n"), file("id,Kind\n2,M\n")];
  const columns = { score: ["Points", "Punkte"], id: "Nr", sex: "Kind" };
  const result = await readGames(games, { players, columns });
  expect(listed(result)).toEqual(["0 FM 2000 1900", "0.5 FM 2000 1900", "1 FM 2000 1900"]);
  expect(result.report.notes.join()).toMatch(/"Punkte" as score.*Not read: "Note".*"Nr" as id/);
  for (const slip of [{ date: "When" }, { birthYear: "When" }]) {
    const reading = readGames(games, { players, columns: { ...columns, ...slip } });
    await expect(reading).rejects.toThrow(/no column "When"/);
  }
  await expect(readGames(games, { columns })).rejects.toThrow(/Without a player list/);
  const lists = [file("sex,DWZ\nF,1800\n"), file("sex,rating\nM,1900\n")];
  expect(sexes(await ratings(lists, ["rating=DWZ"]))).toEqual([1, 1]);
  await expect(ratings(lists[1], ["rating=DWZ"])).rejects.toThrow(/no column "DWZ"/);
});

test("games that were left out are in the origin, and counts name their unread columns", async () => {
  const sample = await loadGames(file("score,wElo,bElo\n1,2000,1900\n1,,1900\n"));
  expect(originOf(sample)).toBe("games.csv; left out: 1 of 2 games");
  const { report } = await read(
    "pair,diffLow,diffHigh,wins,draws,losses,Land\nMM,0,25,1,2,3,NOR\n",
  );
  expect(report.notes.join()).toContain('Not read: "Land"');
});
