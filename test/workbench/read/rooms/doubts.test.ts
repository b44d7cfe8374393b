// Lists that a reader could get wrong in silence. Expected values are counted by hand from the rows.
import { join } from "node:path";
import { expect, test } from "vitest";
import { expected, rules } from "../../../../lib/petrie";
import { untyped } from "../../../../workbench/read/formats/settings";
import { readRooms } from "../../../../workbench/read/rooms/rooms";
import { file, folder, ROOT, text } from "../../../helpers";

const pathOf = (name) =>
  name.includes("\n") ? file(name) : join(ROOT, "test/workbench/read/rooms/files", name);
const read = (name, roster = "", columns = [], codes = []) =>
  readRooms([pathOf(name)], roster ? [pathOf(roster)] : [], untyped({ columns, codes }));
const sizesOf = ({ attendance }) => attendance.map(({ length }) => length);
const offered = ({ problem }) =>
  problem.questions.flatMap(({ answers }) => answers.map(({ settings }) => settings));

test.each([
  ["did-attend.csv", "", ["attended=Did attend?"], [3]],
  ["is-present.csv", "", ["attended=is_present"], [2]],
  ["declined.csv", "", ["attended=Attendee Response"], [2]],
  ["rsvp-showed-up.csv", "", ["attended=Showed up"], [3]],
  ["start-date.csv", "", ["meeting=meeting", "meeting=Start Date"], [2, 2]],
  ["time-column.csv", "", ["meeting=meeting", "meeting=time"], [2, 2]],
  ["zoom-history.csv", "roster.csv", ["meeting=Start time"], [3, 3, 3]],
  ...["roster.csv", "roster-names.csv"].map((roster) => [
    "council-sessions.csv",
    roster,
    ["meeting=Committee", "meeting=Session Type"],
    [11, 8, 10, 9],
  ]),
  ["register-agm.csv", "", ["register=AGM"], [2, 2, 3]],
  ["meeting,name,sex,Away\na,P1,F,yes\na,P2,M,no\na,P3,F,no\n", "", ["absent=Away"], [2]],
  ["meeting,name,sex,In at\na,P1,F,\na,P2,M,9:01\na,P3,F,9:02\n", "", ["ignore=In at"], [3]],
  ["ID,Meeting,Name,Sex\n1,a,P1,M\n2,a,P1,M\n", "", ["person=ID"], [2]],
])(
  "a list asks, and an answer that it offers settles it: %#",
  async (name, roster, answer, sizes) => {
    const error = await read(name, roster).catch((error) => error);
    expect(offered(error)).toContainEqual(answer);
    expect(error.message).toContain(answer.map((setting) => `"${setting}"`).join(", "));
    expect(sizesOf(await read(name, roster, answer))).toEqual(sizes);
  },
);

test("P and A under any header are asked about, and then obeyed", async () => {
  await expect(read("marks.csv")).rejects.toThrow(/"Mark" holds marks/);
  const rooms = await read("marks.csv", "", ["attended=Mark"]);
  const rows = text(pathOf("marks.csv"));
  expect(rooms.attendance.flat()).toHaveLength(rows.match(/,P$/gm).length);
  expect(rooms.leftOut).toEqual([`${rows.match(/,A$/gm).length} absences`]);
  const { roster, attendance } = await read("did-attend.csv", "", ["attended=#4"]);
  const heard = expected({ roster, attendance, rule: rules.notOutnumbered, chance: 0.3 });
  expect(heard).toEqual({ F: expect.closeTo(0.6, 12), M: 0 });
});

test("one error asks about every column, and about every mark", async () => {
  const days = ["register=Mon", "register=Tue", "register=Wed"];
  const error = await read("register-weekdays.csv").catch((error) => error);
  expect(offered(error).flat()).toEqual(expect.arrayContaining(days));
  expect(sizesOf(await read("register-weekdays.csv", "", days))).toEqual([1, 1, 1]);
  await expect(read("name,sex,1 Feb,8 Feb\nP1,F,da,weg\nP2,M,krank,da\n")).rejects.toThrow(
    /3 questions[^]*"da"[^]*"krank"[^]*"weg"/,
  );
});

test("an empty cell is asked about where nobody is marked present", async () => {
  await expect(read("register-late-only.csv")).rejects.toThrow(/an empty cell may mean either/);
  const rooms = await read("register-late-only.csv", "", [], ["attended:=present"]);
  expect(sizesOf(rooms)).toEqual([4, 4]);
});

test("Moodle's register has one unknown mark, for a session not yet held", async () => {
  const error = await read("moodle.txt", "roster.csv").catch((error) => error);
  expect(offered(error).flat()).toContain("attended:?=absent");
  expect(error.problem.questions).toHaveLength(1);
  const rooms = await read("moodle.txt", "roster.csv", [], ["attended:?=absent"]);
  expect(sizesOf(rooms)).toEqual([9, 11, 10]);
});

test.each([
  ["zoom-waiting-room.csv", 10, ["3 absences"]],
  ["zoom-webinar.csv", 11, ["2 absences"]],
  ["zoom-guests.csv", 13, []],
])("%s needs no question", async (name, seats, leftOut) => {
  for (const roster of ["roster.csv", "roster-names.csv"]) {
    const rooms = await read(name, roster);
    expect([sizesOf(rooms), rooms.leftOut, rooms.warnings]).toEqual([[seats], leftOut, []]);
  }
});

test("a report of Meet, and a call past midnight, need no question", async () => {
  const meet =
    "First name,Last name,Email,Duration,Time joined,Time exited\n" +
    "Person,1,pers***@***.org,1 hr,9:00 AM,10:00 AM\nPerson,2,,12 min,9:48 AM,10:00 AM\n";
  expect(sizesOf(await read(meet, "roster-names.csv"))).toEqual([2]);
  const night =
    "Name,Join Time,Leave Time\nPerson 1,1/2/2025 23:30,1/2/2025 23:50\nPerson 2,1/2/2025 23:30,2/2/2025 00:20\n";
  expect(sizesOf(await read(night, "roster.csv"))).toEqual([2]);
  await expect(
    read(night.replace("2,1/2/2025 23:30", "2,8/2/2025 23:30"), "roster.csv"),
  ).rejects.toThrow(/"Join Time" has several dates/);
});

test("a name in place of a mark is quoted, like any unknown mark", async () => {
  await expect(read("proxy.csv")).rejects.toThrow(/line 2: the mark "Person 2" under "8 Feb"/);
});

test("a copy counts once, but the same people may meet twice", async () => {
  const meetingsIn = async (files) =>
    (await readRooms([folder(files)], [pathOf("roster.csv")])).attendance.length;
  const report = text(pathOf("zoom-guests.csv"));
  const names = "Name\nPerson 1\nPerson 2\n";
  expect(await meetingsIn({ "report.csv": report, "again.csv": report })).toBe(1);
  expect(await meetingsIn({ "report.csv": names, "report (1).csv": names })).toBe(1);
  expect(await meetingsIn({ "week 1.csv": names, "week 2.csv": names })).toBe(2);
});

test("an entry of columns applies where its header is, and must apply somewhere", async () => {
  const path = folder({
    "a.csv": "Sitzung,Wer,sex\na,P1,F\na,P2,M\n",
    "b.csv": "meeting,name,sex\nb,P1,F\nb,P3,M\n",
    "c.csv": "Termin,name,sex\nc,P2,M\nc,P3,M\n",
  });
  const columns = { meeting: ["Sitzung", "Termin"], person: "Wer" };
  expect((await readRooms([path], [], { columns })).attendance).toEqual([
    [1, 2],
    [1, 3],
    [2, 3],
  ]);
  await expect(readRooms([path], [], { columns: { ...columns, date: "Tag" } })).rejects.toThrow(
    /no column "Tag" for date, here or in the other tables/,
  );
});

const STAFF = "Employee number,Name,Email,Sex\n71,P1,a@x.org,F\n75,P2,b@x.org,M\n78,P2,c@x.org,F\n";

test.each([
  ["Employee number\n78\n71\n", [[2, 1]]],
  ["Email\nB@x.org\n", [[1]]],
  ["Attendee\nc@x.org\nP1\n", [[2, 1]]],
  ["Name,Email\nP1,\nNickname,b@x.org\n", [[1, 2]]],
])("people are matched by what both files give: %j", async (list, attendance) => {
  expect(await read(list, STAFF)).toMatchObject({ attendance, leftOut: [] });
});

test.each([
  ["Name\nP2\n", /either of two people/],
  ["Name,Email\nP1,b@x.org\n", /names two people/],
  ["Name,Email\nP1,home@x.org\n", /agrees only in part/],
])("a doubtful match is an error: %j", async (list, message) => {
  await expect(read(list, STAFF)).rejects.toThrow(message);
});

test("the report says what each column was taken for", async () => {
  const { notes } = await read("council-sessions.csv", "roster.csv", ["meeting=Session Type"]);
  expect(notes).toContain(
    'Read: "Name" as person; "Email" as person (address); "Gender" as group.',
  );
  expect(notes.at(-1)).toMatch(/"Present" as attended\. Not read: "_id", "Term", "Committee"/);
});
