// Made-up lists with the habits of real ones. Expected values are counted by hand from the rows.
import { utils, write } from "@e965/xlsx";
import { expect, test } from "vitest";
import { untyped } from "../../../../workbench/read/formats/settings";
import { readRooms } from "../../../../workbench/read/rooms/rooms";
import { file, folder } from "../../../helpers";

const csv = (rows) => file(`${rows.replaceAll("|", "\n")}\n`);
const sizesOf = ({ attendance }) => attendance.map(({ length }) => length);
const NAMES = "Name,Sex|Person 1,F|Person 2,M|Person 3,F|Person 4,M";
const read = (list, roster = NAMES, options = {}) => readRooms([csv(list)], [csv(roster)], options);
const withCells = (header, ...cells) =>
  [`Name,${header}`, ...cells.map((cell, row) => `Person ${row + 1},${cell}`)].join("|");

test.each([
  [withCells("Status", "Checked In", "Attending"), NAMES, "attended:Attending=absent", [1]],
  [withCells("Status", "Accepted", "Attended"), NAMES, "attended:Accepted=absent", [1]],
  [withCells("Title", "Budget", "Budget", "Jobs", "Jobs"), NAMES, "meeting=Title", [2, 2]],
  [withCells("Email,Event", "a@x.org,a", "a@x.org,a"), "Email,Sex|a@x.org,F", "person=Email", [1]],
  [
    "Name|Person 1|Person 2",
    "Name,Email,Sex|Person 1,a@x.org,F|Person 2,a@x.org,M",
    "person=Name",
    [2],
  ],
  [
    "Event,ID,Name|a,7,Person 1|a,3,Person 2|a,9,Person 3|b,7,Persno 1",
    "ID,Name,Sex|7,Person 1,F|3,Person 2,M|9,Person 3,F",
    "person=ID",
    [3, 1],
  ],
  ["Name,Sex|Person 1,F||Person 8,|Person 2,M", NAMES, "attended:Person 8=present", [2]],
])("a list asks, and takes the answer: %s", async (list, roster, setting, sizes) => {
  const error = await read(list, roster).catch((error) => error);
  const answers = error.problem.questions.flatMap(({ answers }) => answers);
  const { option, settings } = answers.find((each) => each.settings.includes(setting));
  expect(sizesOf(await read(list, roster, untyped({ [option]: settings })))).toEqual(sizes);
});

test.each([
  [withCells("Signature", "one", "two", "three", "four", ""), /"Signature" is empty/],
  [withCells("Date,Timestamp", "1 Feb,9:01", "1 Feb,", "1 Feb,9:03"), /"Timestamp" is empty/],
  [withCells("Reply", "Apologies", "Apologies"), /"Reply" holds marks/],
  [withCells("Notes", "", "could not come", ""), /"Notes" has a few values/],
  [
    withCells("Timestamp", ...["9:00", "9:01", "15:00", "15:02"].map((time) => `1/2/25 ${time}`)),
    /hours later/,
  ],
  ["Name,Duration|Person 1,60|Person 2,60|Name,Duration|Person 1,60", /a file of its own/],
  [withCells("Present", "yes", "sent Person 1"), /line 3: the mark "sent Person 1" under/],
])("what may change the result is not passed over: %s", async (list, message) => {
  await expect(read(list)).rejects.toThrow(message);
});

test.each([
  ["Name|Person 1|Person 2||Apologies|Person 3|Person 4", [2]],
  ["Name,Sex|Person 1,F|Apologies:,|Person 2,M", [1]],
  ["Name,Sex|Person 1,F||Apologies|Person 2|Person 3", [1]],
  ["Name,Sex|Person 1,F|Name,Sex|Person 2,M", [2]],
  [withCells("Email", "pe***@***.org", "pe***@***.org", "anonymous", "anonymous"), [4]],
  [
    withCells("First Join,Camera On,Raise Hands,Unmute", "9:00,1,,0", "9:01,,1,2", "9:01,2,,2"),
    [3],
  ],
  [withCells("Timestamp,Comments", "1/2/25 9:00,", "1/2/25 9:01,thanks", "1/2/25 15:00,"), [3]],
  [withCells("Form,1 Feb,8 Feb", "A,P,A", "B,P,P"), [2, 1]],
  [withCells("1 Feb,8 Feb,Absences", "1,0,1", "1,1,0"), [2, 1]],
  ["No.,Event,Name|1,a,Person 1|2,a,Person 2|1,b,Person 2|2,b,Person 3", [2, 2]],
  [withCells("Status", "Full", "Part"), [2], { attended: "" }],
  [withCells("Event,Date", "a,1/2/25", "a,3/2/25"), [2], { date: "" }],
])("no question is needed: %s", async (list, sizes, columns = {}) => {
  expect(sizesOf(await read(list, NAMES, { columns }))).toEqual(sizes);
});

test("dates of birth, a fixed duration and a sheet's name make no copy", async () => {
  const roster = csv(NAMES);
  for (const list of [
    "Name,Date of birth\nPerson 1,1990-01-02\nPerson 2,1985-03-04\n",
    "Name,Duration\nPerson 1,60\nPerson 2,60\n",
  ])
    expect(sizesOf(await readRooms([folder({ "a.csv": list, "b.csv": list })], [roster]))).toEqual([
      2, 2,
    ]);
  const book = utils.book_new();
  for (const name of ["Week", "Week (2)"])
    utils.book_append_sheet(book, utils.aoa_to_sheet([["Name"], ["Person 1"], ["Person 2"]]), name);
  const path = file(write(book, { type: "buffer", bookType: "xlsx" }), "weeks.xlsx");
  expect(sizesOf(await readRooms([path], [roster]))).toEqual([2, 2]);
});
