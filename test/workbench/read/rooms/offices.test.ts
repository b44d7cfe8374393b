// The made-up files that offices have. Expected values are worked by hand from their rows.
import { join } from "node:path";
import { utils, write } from "@e965/xlsx";
import { expect, test } from "vitest";
import { expected, rules } from "../../../../lib/petrie";
import { readRooms } from "../../../../workbench/read/rooms/rooms";
import { file, folder, ROOT, text } from "../../../helpers";

const pathOf = (name) =>
  name.includes("\n")
    ? file(name, "list.csv")
    : join(ROOT, "test/workbench/read/rooms/files", name);
const list = (name, options = {}, roster = "") =>
  readRooms([pathOf(name)], roster ? [pathOf(roster)] : [], options);
const staff = (name, options = {}) => readRooms([], [pathOf(name)], options);
const near = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, expect.closeTo(Number(value), 12)]),
  );
const heard = ({ roster, attendance }, rule = rules.notOutnumbered) =>
  expected({ roster, attendance, rule, chance: 0.3 });
const WIDE = text(pathOf("register-wide.csv"));
const marked = (present, absent) =>
  WIDE.replaceAll("Present", present).replaceAll("Absent", absent);
const ABSENT = text(pathOf("absent.csv"));
const NAMES = text(pathOf("staff.csv")).replace(/,email|,p\d@example.org/g, "");

test.each([
  ["teams", {}, "staff.csv"],
  ["zoom", {}, "staff.csv"],
  ["teams", {}, NAMES],
  ["zoom", {}, NAMES],
  ["register-wide.csv"],
  [marked("x", "")],
  [marked("P", "A")],
  [marked("1", "0")],
  [marked("✓", "-").replace(/2025-02-0(\d)/g, "Mon $1 Feb")],
  [`Our register\n\n${WIDE}Total,,4,3,3\n`.replaceAll(",", ";")],
  [marked("da", "weg"), { codes: { attended: { da: "present", weg: "absent" } } }],
  ["register-by-date.csv"],
  ["register-by-date.csv", { columns: { meeting: "Date" } }],
  ["register-by-date.csv", { columns: { meeting: "#1" } }],
  ["event-date.csv"],
])("the same three meetings are found, %#", async (name, options = {}, roster = "") => {
  const rooms = await list(name, options, roster);
  expect(rooms.attendance.map(({ length }) => length)).toEqual([4, 3, 3]);
  expect(heard(rooms)).toEqual(near({ F: 0.75, M: 0.15 }));
  expect(rooms.warnings.filter((warning) => !warning.includes("totals"))).toEqual([]);
});

test("reports need no summary, and a roster in their folder is no meeting", async () => {
  const report = (number) =>
    text(pathOf(`zoom/participants-${number}.csv`)).replace(/^[^]*?(?=Name)/, "");
  const path = folder({
    "1.csv": report(1),
    "2.csv": report(2),
    "3.csv": report(3),
    "staff.csv": text(pathOf("staff.csv")),
  });
  const rooms = await readRooms([path], [join(path, "staff.csv")]);
  expect(heard(rooms)).toEqual(near({ F: 0.75, M: 0.15 }));
});

test("a list of staff beside a list of meetings is skipped", async () => {
  const rooms = await readRooms([folder({ "a.csv": WIDE, "b.csv": NAMES })], []);
  expect([rooms.attendance.length, rooms.warnings]).toEqual([
    3,
    [expect.stringMatching(/b.csv was skipped/)],
  ]);
});

test.each([
  "absent.csv",
  ABSENT.replaceAll("Present", "").replaceAll("Absent", "x").replace("Attendance status", "Absent"),
  ABSENT.replaceAll("Present", "Accepted")
    .replaceAll("Absent", "Declined")
    .replace("Attendance status", "RSVP"),
])("the absent are not counted, %#", async (name) => {
  expect(heard(await list(name))).toEqual(near({ women: 0.6, men: 0 }));
});

test("a non-answer is no group, and any small third group that matters gets a warning", async () => {
  const rooms = await list("non-answer.csv");
  expect(heard(rooms)).toEqual(near({ Male: 1.2, Female: 1.2 }));
  expect(rooms.warnings.join()).toContain("left out for having no group: 1");
  const other = text(pathOf("non-answer.csv")).replace(/Decline.*/g, "Keine Angabe");
  expect((await list(other)).warnings.join()).toContain("change who may speak at 2 of");
  const codes = { group: { "Keine Angabe": "" } };
  expect(heard(await list(other, { codes }))).toEqual(heard(rooms));
});

test("the words for one sex join under the first, and ties go to men by any of them", async () => {
  expect(heard(await list("spellings.csv"))).toEqual(near({ F: 0, M: 0.6 }));
  const tie = await list("meeting,person,sex\na,P1,Male\na,P2,F\n");
  expect(heard(tie, rules.asPublished)).toEqual(near({ F: 0.3, Male: 0 }));
});

test("rosters give their people", async () => {
  for (const header of ["EmployeeNumber", "Emp ID"]) {
    const { notes } = await staff(text(pathOf("hr-export.csv")).replace("EmployeeNumber", header));
    expect(notes[0]).toBe("People: 6 (Male: 4; Female: 2). Teams: 2.");
  }
  expect((await list("two-names.csv")).attendance).toEqual([[1, 2, 3, 4]]);
  expect((await staff("id-and-name.csv")).roster).toHaveLength(4);
  const { roster, warnings } = await staff("total-row.csv");
  expect([roster.length, warnings]).toEqual([3, [expect.stringMatching(/totals.*line 5/)]]);
});

test("a header may say that chances are percentages", async () => {
  const { roster } = await staff("chance-percent.csv");
  expect(roster.map(({ chance }) => chance)).toEqual([0.01, 0.005, 0.01, 0]);
  const sheet = utils.aoa_to_sheet([
    ["Name", "Sex", "Chance (%)"],
    ["P1", "M", { t: "n", v: 0.3, z: "0%" }],
  ]);
  const book = file(
    write(utils.book_new(sheet), { type: "buffer", bookType: "xlsx" }),
    "staff.xlsx",
  );
  expect((await readRooms([], [book])).roster[0].chance).toBe(0.3);
});

const coded = (attended) => ({ codes: { attended } });
const named = (columns) => ({ columns });
const TWICE = "Sitzung,Name,Sex\na,Person 1,M\na,Person 2,F\nb,Person 1,M\n";
const NAMESAKES = "meeting,ID,Name,Sex\na,1,Person A,M\na,2,Person A,M\nb,1,Person A,M\n";

test.each([
  [
    "group-and-gender.csv",
    /"Group" and "Gender"[^]*add "group=Gender" to columns/,
    named({ group: "Gender" }),
    [5],
  ],
  [
    "sign-in-times.csv",
    /line 3: [^]*signed in.*add "arrival=date"/,
    named({ arrival: "date" }),
    [3],
  ],
  ["sign-in-times.csv", /add "date=date"/, named({ date: "date" }), [1, 1, 1]],
  [marked("P", "Q"), /line 5: the mark "Q"[^]*codes/, coded({ Q: "absent" }), [4, 3, 3]],
  [marked("✓", "x"), /"x" may mean either/, coded({ x: "absent" }), [4, 3, 3]],
  [marked("", "A"), /nobody is marked present/, coded({ "": "present" }), [4, 3, 3]],
  [ABSENT.replace("Absent", "Maybe"), /line 3: the mark "Maybe"/, named({ attended: "" }), [5]],
  [
    ABSENT.replace("Attendance status", "Mark"),
    /add "attended=Mark"/,
    named({ attended: "#4" }),
    [3],
  ],
  [TWICE, /add "meeting=Sitzung"/, named({ meeting: "Sitzung" }), [2, 1]],
  [
    marked("x", "").replaceAll("2025-02-0", "W"),
    /add "register=W1"/,
    named({ register: ["W1", "W2", "W3"] }),
    [4, 3, 3],
  ],
  [
    TWICE.replace(/^\w+,/gm, ""),
    /line 4: a person is listed again[^]*add "meeting="/,
    named({ meeting: "" }),
    [2],
  ],
  [TWICE, /add "ignore=Sitzung"/, named({ meeting: "", attended: "" }), [2]],
  [NAMESAKES, /line 3: one name has two values of "ID"/, named({ person: "ID" }), [2, 1]],
])(
  "an ambiguous file names the option that settles it, %#",
  async (name, message, options, sizes) => {
    const error = await list(name).catch((error) => error);
    expect(error.message).toMatch(message);
    expect((await list(name, options)).attendance.map(({ length }) => length)).toEqual(sizes);
  },
);

test("rows under a further title count as it says, and an unknown title is asked about", async () => {
  const under = (title) => `Name,Sex\nP1,M\nP2,F\n\n${title}\nP3,F\n`;
  expect(await list(under("Apologies"))).toMatchObject({
    attendance: [[1, 2]],
    leftOut: ["1 absence"],
  });
  await expect(list(under("Visitors"))).rejects.toThrow(
    /line 6: a further list[^]*attended:Visitors=present/,
  );
  expect((await list(under("Visitors"), coded({ Visitors: "present" }))).attendance).toEqual([
    [1, 2, 3],
  ]);
  await expect(list(`${under("Tuesday\nName,Sex")}P1,M\n`)).rejects.toThrow(/a file of its own/);
  expect((await list("Name,Sex\nP1,M\n\nP2,F\n\nP3,F\n")).attendance).toEqual([[1, 2, 3]]);
});

test("a person in two groups is given by name and line", async () => {
  await expect(list("two-groups.csv")).rejects.toThrow(/line 4: "[^"]+" has the group/);
});
