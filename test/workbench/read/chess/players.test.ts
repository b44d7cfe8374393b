import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { PlayerLists } from "../../../../workbench/read/chess/players";
import { openFile } from "../../../../workbench/read/formats/source";
import { MAN, MISSING, WOMAN } from "../../../../workbench/read/formats/values";
import { file, REAL } from "../../../helpers";
import { listed, read } from "../reading";

async function playersIn(...paths) {
  const lists = new PlayerLists();
  for (const path of paths)
    for await (const source of openFile(path)) await lists.read(source, true);
  return lists.players;
}

const row = (id, name, rest, width = 42) =>
  `${String(id).padStart(10)}  ${name.padEnd(width)}${rest}\r\n`;
const MODERN = `ID Number   ${"Name".padEnd(60)}Fed Sex Tit  WTit OTit SRtng SGm SK B-day Flag\r\n`;

// Made-up rows in each of FIDE's layouts: a man, then a woman, with their birth years.
test.each([
  [
    "flags alone",
    `  ID_NUMBER ${"NAME".padEnd(36)}TITLE COUNTRY JAN01 GAMES FLAG\n${row(1, "Player 1", "AAA     1980    0   i")}${row(2, "Player 2", "wm  BBB     2100   12   wi", 38)}`,
    MISSING,
    MISSING,
  ],
  [
    "no header, and short birthdays",
    `\n${row(1, "Player 1", "AAA  2300    0  17.01.72       ")}${row(2, "Player 2", "BBB  2100    3    .  .      w  ")}`,
    1972,
    MISSING,
  ],
  [
    "a Sex column, which outranks the flags",
    `  ID_NUMBER ${"NAME".padEnd(36)}TITLE COUNTRY JUL01 GAMES BIRTHDAY   SEX FLAG\n${row(1, "Player 1", "AAA      2300     9 17.01.1972 M   w")}${row(2, "Player 2", "BBB      2100     9   .  .1985 F")}`,
    1972,
    1985,
  ],
  [
    "a blank name and an overflowing title",
    MODERN +
      row(1, "", "AAA M                  1974  0   20 0000      ", 60) +
      row(
        2,
        "Player 2 with a very long name, ABC M",
        "BBB F   WGM  WGM  IA,FT,IO,NI 2100  0   20 1974  wi",
        60,
      ),
    MISSING,
    1974,
  ],
  [
    "a rating that looks like a year",
    MODERN +
      row(1, "Player 1", "AAA M                  1974", 60) +
      row(2, "Player 2", "BBB F                               2001", 60),
    MISSING,
    2001,
  ],
  [
    "XML",
    '<?xml version="1.0"?><playerslist><player><fideid>1</fideid><name>Player &amp; 1</name><sex>M</sex><birthday>1963</birthday></player><player><fideid>2</fideid><sex>F</sex><birthday/></player></playerslist>',
    1963,
    MISSING,
  ],
  ["CSV", "Club list\nSex;FIDE ID;Birth year\nmale;1.0;1990\nw;2;\n", 1990, MISSING],
])("reads a list with %s", async (_, content, hisYear, herYear) => {
  expect(Object.fromEntries(await playersIn(file(content)))).toEqual({
    1: { sex: MAN, birthYear: hisYear },
    2: { sex: WOMAN, birthYear: herYear },
  });
});

test("lists that disagree make a sex unknown for good, and the report says so", async () => {
  const players = ["1,F\n2,M\n3,", "1,M\n3,F", "1,F"].map((rows) => file(`id,sex\n${rows}\n`));
  const result = await read(
    "Result,wElo,bElo,whiteId,blackId\n1,2000,2000,1,2\n1,2000,2000,3,2\n",
    { players },
  );
  expect(listed(result)).toEqual(["1 ? 2000 2000", "1 FM 2000 2000"]);
  expect(result.report.notes.join()).toMatch(/sex.*lists disagree.*: 1/);
});

test.each([
  ["id,sex\n1,Q\n", /line 2: sex is "Q"/],
  ["id,name\n1,Player 1\n", /not a player list. Columns found: "id", "name"/],
  ["<playerslist><player><fideid>1</fideid>", /line 1: the XML is damaged/],
  [`${MODERN}${row(1, "Player 1", "AAA M", 60)}2   Play`, /line 3: this is not a row/],
])("refuses %j", (content, message) => expect(playersIn(file(content))).rejects.toThrow(message));

const womenIn = (players) => [...players].filter(([, { sex }]) => sex === WOMAN).map(([id]) => id);

// Counted from the real lists apart from this reader. For the first, see the next test.
test.skipIf(!REAL).each([
  ["JAN01FRL.TXT.gz", 36_978, 2548 + 54],
  ["JUL01FRL.TXT.gz", 38_622, 2703],
  ["JAN04FRL.TXT.gz", 50_458, 3484],
  ["blitz_sep14frl.txt.gz", 31_342, 3766],
  ["players.txt", 999, 175],
  ["one-player.xml", 1, 0],
])("the real %s has %i players, %i of them women", async (name, all, women) => {
  const players = await playersIn(join(REAL, "fide", name));
  expect([players.size, womenIn(players).length]).toEqual([all, women]);
});

test.skipIf(!REAL)(
  "January 2001 flags 2,548 players w or wi, and 54 wn or win, whom July's Sex column shows to be women",
  async () => {
    const lines = gunzipSync(readFileSync(join(REAL, "fide/JAN01FRL.TXT.gz")))
      .toString("latin1")
      .split("\n");
    const flagged = (flags) =>
      lines.filter((line) => flags.test(line)).map((line) => line.trim().split(" ")[0]);
    expect([flagged(/ wi? *$/).length, flagged(/ wi?n *$/).length]).toEqual([2548, 54]);
    const july = await playersIn(join(REAL, "fide/JUL01FRL.TXT.gz"));
    expect(flagged(/ wi?n *$/).flatMap((id) => july.get(id)?.sex ?? [])).toEqual(
      Array(51).fill(WOMAN),
    );
  },
);
