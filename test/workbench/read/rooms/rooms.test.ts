// Expected values are worked by hand from the rows in each test.
import { utils, write } from "@e965/xlsx";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRooms } from "../../../../workbench/read/rooms/rooms";
import { file } from "../../../helpers";

const HEADER = "meeting,person,group\n";
const CLEAN = `${HEADER}a,P1,men\na,P2,women\nb,P2,women\nb,P3,men\nb,P1,men\n`;
const ROOMS = {
  roster: [{ group: "men" }, { group: "women" }, { group: "men" }],
  attendance: [
    [1, 2],
    [2, 3, 1],
  ],
};
const list = (content, options = {}, roster = "") =>
  readRooms([file(content, "list.csv")], roster ? [file(roster, "staff.csv")] : [], options);
const staff = (content, options = {}) => readRooms([], [file(content, "staff.csv")], options);
const said = ({ notes, warnings }) => [...notes, ...warnings].join("\n");

function workbook(sheets, merges = []) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    const sheet = utils.aoa_to_sheet(rows, { UTC: true });
    utils.book_append_sheet(book, { ...sheet, "!merges": merges.map(utils.decode_range) }, name);
  }
  return write(book, { type: "buffer", bookType: "xlsx" });
}

test.each([
  ["clean", CLEAN],
  ["semicolons under a title", `Our meetings\n\n${CLEAN.replaceAll(",", ";")};;\n`],
  ["UTF-16 with tabs", Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le")],
  ["other headers", CLEAN.replace(HEADER, "Meeting ID, Attendee ,GENDER\n")],
  ["Men with a capital", CLEAN.replaceAll(",men", ",Men")],
  ["a header repeated", CLEAN.replace("b,P2", `${HEADER}b,P2`)],
  ["seats out of order", `${HEADER}a,P1,men\nb,P2,women\nb,P3,men\na,P2,women\nb,P1,men\n`],
  ["a group given once", CLEAN.replace("b,P1,men", "b,P1,")],
  ["names that look missing", CLEAN.replaceAll("P1", "Nan").replaceAll("P2", "0")],
  [
    "one name on two dates",
    "date,meeting,person,group\n1 May,a,P1,men\n1 May,a,P2,women\n2 May,a,P2,women\n2 May,a,P3,men\n2 May,a,P1,men\n",
  ],
])("a list reads the same: %s", async (_, content) => {
  expect(await list(content)).toMatchObject({ ...ROOMS, warnings: [] });
});

test("any labels come back as written, and only when asked for", async () => {
  const label = fc.string({ unit: "grapheme-ascii", maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(label, { minLength: 2, maxLength: 6 }),
      fc.constantFrom(",", ";", "\t"),
      async (texts, delimiter) => {
        const people = texts.map((text, index) => ({
          label: `p${text}é${index}`,
          group: `g${text}${index % 2}`,
        }));
        const rows = people.map(({ label, group }, index) => [
          `m${texts[0]}${index % 2}`,
          label,
          group,
        ]);
        const content = stringify([["meeting", "person", "group"], ...rows], { delimiter });
        const { roster, attendance } = await list(content, { labels: true });
        expect(roster.map(({ label }) => label)).toEqual(people.map(({ label }) => label));
        expect(roster.map(({ group }) => keyOf(group))).toEqual(
          people.map(({ group }) => keyOf(group)),
        );
        expect(attendance).toEqual(
          [0, 1].map((odd) => people.flatMap((_, index) => (index % 2 === odd ? [index + 1] : []))),
        );
        expect(JSON.stringify(await list(content))).not.toContain("é");
      },
    ),
  );
});
const keyOf = (text) => text.toLowerCase().replace(/\s+/g, " ");

test("case, spacing and a number's format make no new label, and that is reported", async () => {
  const rooms = await list(`${HEADER}1,P 1,men\n1.0,P2,women\n2,p2,Women\n2,P3,MEN\n02,P  1,men\n`);
  expect(rooms).toMatchObject(ROOMS);
  expect(said(rooms)).toMatch(/Labels of people joined.*: 2 \(first at .*list.csv, line 4\)/);
});

test("labels that differ only in punctuation or accents stay apart, with a warning", async () => {
  const rooms = await staff("person,group\nPé,men\nPe,men.\nP3,ｍｅｎ\n");
  expect(rooms.roster).toEqual([{ group: "men" }, { group: "men." }, { group: "men" }]);
  expect(said(rooms)).toMatch(/people kept apart.*line 3[^]*groups kept apart.*line 3/);
});

test.each([
  ["ID,Meeting,Who,Sex\n1,a,P1,M\n2,b,P1,M\n", /Nobody is at two meetings/],
  [`${CLEAN}b,P4,Prefer not to say\n`, /People left out for having no group: 1/],
  [
    `meeting,date,person,group\n${["09", "15"].map((hour) => `a,2026-03-02 ${hour}:00,P1,M\na,2026-03-02 ${hour}:00,P2,F\n`).join("")}`,
    /kept apart by their times.*: 1 .*line 4/,
  ],
  [
    "meeting,date,person,group\na,2026-03-02,P1,M\na,3/2/2026,P2,F\n",
    /ways of writing dates.*line 3/,
  ],
])("what may have been meant otherwise gets a warning, %#", async (content, warning) => {
  expect((await list(content)).warnings.join("\n")).toMatch(warning);
});

test("people labelled 1 to n keep their numbers", async () => {
  expect(await list(`${HEADER}a,3,men\na,1,women\nb,2,men\nb,3,men\n`)).toMatchObject({
    roster: [{ group: "women" }, { group: "men" }, { group: "men" }],
    attendance: [
      [3, 1],
      [2, 3],
    ],
  });
});

test("people with no group, repeated seats and meetings of one are reported", async () => {
  const rooms = await list(`${CLEAN}b,P1,men\nb,P4,\nc,P5,NA\nc,P1,men\nd,P4,\nd,,men\n`);
  expect(rooms).toMatchObject({ roster: ROOMS.roster, attendance: [...ROOMS.attendance, [1]] });
  for (const fact of [
    /People: 3 \(men: 2; women: 1\)\. Meetings: 3\. Seats: 6\. Meetings of one.*: 1\./,
    /People left out for having no group: 2 \(first at .*line 8\)/,
    /Repeated seats.*: 1 \(first at .*line 7\)/,
    /Seats left out.*: 3 /,
    /Meetings left out.*: 1 \(first at .*line 11\)/,
    /Rows left out for having no person: 1 /,
    /groups taken as missing/,
  ])
    expect(said(rooms)).toMatch(fact);
});

test("a roster gives groups, teams and chances, and its absentees are left out", async () => {
  const roster =
    "Name;Department;Sex;Chance\nP9;x;women;\nP1;x;men;30%\nP2;y;women;0,5\nP3;;men;\nP3;;men;\n";
  const people = [
    { group: "men", team: "x", chance: 0.3 },
    { group: "women", team: "y", chance: 0.5 },
    { group: "men" },
  ];
  const rooms = await list("meeting,person\na,P1\na,P2\nb,P2\nb,P3\nb,P1\nb,P7\n", {}, roster);
  expect([rooms.roster, rooms.attendance]).toEqual([people, ROOMS.attendance]);
  expect(said(rooms)).toMatch(
    /at no meeting.*: 1\.[^]*"Sex" as group[^]*repeat a person: 1[^]*no group: 1 /,
  );
  const alone = await staff(roster);
  expect(alone.roster).toEqual([{ group: "women", team: "x" }, ...people]);
  expect(said(alone)).toContain("Teams: 2. People with no team: 1.");
});

test("columns and codes may be stated, and are never guessed", async () => {
  const content = "Sitzung,Wer,Art\na,P1,0\na,P2,NA\nb,P2,NA\nb,P3,0.0\nb,P1,0\n";
  const columns = { meeting: "Sitzung", person: "#2", group: "art" };
  expect(
    await list(content, { columns, codes: { group: { 0: "men", NA: "women" } } }),
  ).toMatchObject({ ...ROOMS, warnings: [] });
  expect(said(await list(`${HEADER}a,P1,F\na,P2,women\na,P3,M\n`))).toContain(
    'The group "women" is read as "F".',
  );
});

test("a workbook's merged cells, times of day and sheets keep meetings apart", async () => {
  const header = ["Meeting", "Person", "Group"];
  const first = [
    ["Ab", "men"],
    ["Cd", "women"],
  ];
  const second = [
    ["Cd", "women"],
    ["Ef", "men"],
    ["Ab", "men"],
  ];
  const at = (name, seats) => seats.map((seat) => [name, ...seat]);
  const merged = [header, ["Board", ...first[0]], [null, ...first[1]], ...at("Lunch", second)];
  expect(await list(workbook({ One: merged }, ["A2:A3"]))).toMatchObject(ROOMS);
  const [nine, ten] = [9, 10].map((hour) => new Date(Date.UTC(2026, 4, 1, hour)));
  expect(
    await list(workbook({ One: [header, ...at(nine, first), ...at(ten, second)] })),
  ).toMatchObject(ROOMS);
  expect(
    await list(workbook({ May: [header, ...at(1, first)], June: [header, ...at(1, second)] })),
  ).toMatchObject({
    ...ROOMS,
    warnings: [expect.stringMatching(/named as in an earlier.*sheet June, line 2/)],
  });
});

test.each([
  [
    `${CLEAN}c,p1,women\n`,
    /list.csv, line 7: "P1" has the group "women" here, but had "men".*line 2/,
  ],
  [`${CLEAN},P1,men\n`, /line 7: meeting is "".*fill the name down/],
  [`${CLEAN}c,P1\n`, /line 7: the row has 2 fields/],
  [`z,P1,men\n${CLEAN}`, /line 1: this looks like a row of data/],
  ["meeting,person\na,P1\n", /no column for group. Columns found: "meeting", "person"/],
  ["meeting,person,group,Group\na,P1,x,y\n", /two columns are called group/],
  [`${HEADER}a,P1,\n`, /nobody in it has a group/],
  [HEADER, /no row of it names a person/],
  ["", /it is empty/],
  ["<!doctype html><html>", /HTML page/],
  [
    HEADER + Array.from({ length: 1001 }, (_, index) => `a,P${index},G${index}\n`).join(""),
    /line 1002: group has over 1,000 groups/,
  ],
])("a bad list is refused, %#", async (content, message) => {
  await expect(list(content)).rejects.toThrow(message);
});

test("a report does not quote a header that may be someone's row", async () => {
  const { notes } = await staff("P1,men\nP2,women\n", { columns: { person: "#1", group: "#2" } });
  expect(notes.join()).toContain('"#1" as person');
});

test("a roster is refused for a bad chance, two teams, or a group that the list denies", async () => {
  await expect(staff("person,group,chance\nP1,men,30\n")).rejects.toThrow(
    /line 2: chance is "30".*30%/,
  );
  await expect(staff("person,group,team\nP1,men,x\nP1,men,y\n")).rejects.toThrow(/one team/);
  await expect(staff("person,group\nP1,men\n", { columns: { team: "Squad" } })).rejects.toThrow(
    /no column "Squad"/,
  );
  await expect(list(CLEAN, {}, "person,group\nP2,men\n")).rejects.toThrow(
    /list.csv, line 3.*staff.csv, line 2/,
  );
});
