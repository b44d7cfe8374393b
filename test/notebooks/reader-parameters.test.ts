// The parameters with which a reader describes their own file, typed as in a shell or a page.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { save } from "../../workbench";
import { parseValue } from "../../workbench/kernel/parameter-values";
import { readParameters } from "../../workbench/kernel/parameters";
import { file, folder, json, NOTEBOOKS, ROOT } from "../helpers";
import { runCells } from "./cells";

function typed(start, texts) {
  const { cells } = json(
    join(ROOT, "notebooks"),
    NOTEBOOKS.find((name) => name.startsWith(start)),
  );
  const code = cells.find(({ cell_type }) => cell_type === "code").source.join("");
  const given = readParameters(code).filter(({ name }) => name in texts);
  return Object.fromEntries(
    given.map((one) => [one.name, parseValue(one, texts[one.name], String)]),
  );
}

// In the code chart of Windows-1251, CE F7 EA E8 is Очки, C6 is Ж and CC is М.
const cyrillic = (text) => file(Buffer.from(text, "latin1"));
const GAMES =
  "\xce\xf7\xea\xe8;wElo;bElo;whiteSex;blackSex\n1;2100;2000;\xc6;M\n0;2100;2000;\xcc;M\n";

test.each(["02", "05", "06", "07", "09"])(
  "notebook %s takes columns, codes and encoding",
  async (start) => {
    const parameters = typed(start, {
      [start === "06" ? "spreadsheet" : "games"]: cyrillic(GAMES),
      columns: "score=Очки",
      codes: "whiteSex:Ж=F, whiteSex:М=M",
      encoding: "windows-1251",
    });
    // Only the reading matters here, so the notebook is stopped after it.
    const load =
      start === "06"
        ? /const (\w+) = await loadGames\(spreadsheet.*/
        : /const (\w+) = await loadGames\(games.*/;
    const stop = (source) =>
      source.replace(load, "$&\nthrow new Error(JSON.stringify(chess.gamesByPair($1)));");
    const only = (source) =>
      /^(\/\/ Parameters|import )|loadGames\(/.test(source) ? stop(source) : "";
    const { message } = await runCells(start, parameters, only).catch((error) => error);
    expect(JSON.parse(message)).toMatchObject({ FM: 1, MM: 1 });
  },
);

test("notebook 08 takes them too", async () => {
  const { tables } = await runCells(
    "08",
    typed("08", {
      attendance: cyrillic("meeting;person;Kind\na;1;\xcc\na;2;\xcc\na;3;\xc6\n"),
      columns: "group=Kind",
      codes: "group:Ж=women,group:М=men",
      encoding: "windows-1251",
    }),
  );
  // By hand: two men each have a chance of 0.3 of a remark to the one woman.
  expect(tables.yours.find(({ group }) => group === "women").real).toBeCloseTo(0.6);
});

test("an error shows what to type, also for a code that holds a comma", async () => {
  const games = file("score;wElo;bElo\nwon, easily;2100;2000\n");
  const { message } = await runCells("02", { games }).catch((error) => error);
  const codes = /add (".*") to codes/.exec(message)[1];
  expect(typed("02", { codes })).toEqual({ codes: ["score:won, easily=MEANING"] });
  await expect(
    runCells("08", { attendance: file("meeting,person,Kind\na,1,x\n") }),
  ).rejects.toThrow('add "group=HEADER" to columns');
});

test("groups that the font lacks cost notebook 08 its picture files, and nothing else", async () => {
  const roster = join(__dirname, "roster-chinese.csv");
  const { figures, tables } = await runCells("08", { roster, byPerson: true, meetings: 50 });
  expect(Object.keys(tables)).toEqual(["yours", "yours-by-person", "yours-exposure"]);
  const out = folder();
  vi.stubEnv("OUTNUMBERED_OUT", out);
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  await save(figures["yours-exposure"]);
  expect(warn.mock.calls.join()).toMatch(/yours-exposure.png were not saved.*font has no "男"/);
  expect(readdirSync(join(out, "figures")).filter((name) => !name.includes("caption"))).toEqual([]);
  expect(readdirSync(join(out, "tables"))).toEqual(["yours-exposure.csv"]);
});
