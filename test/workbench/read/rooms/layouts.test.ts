// One true attendance, written in many layouts. The generator knows the truth, and the reader does not.
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../../lib/basics/errors";
import { untyped } from "../../../../workbench/read/formats/settings";
import { readRooms } from "../../../../workbench/read/rooms/rooms";
import { folder } from "../../../helpers";

const madeUp = (start) => fc.stringMatching(/^[bgkmz][aeiou][bgkmz]o$/).map((end) => start + end);
const usualOr = (start, ...usual) => fc.oneof(madeUp(start), fc.constantFrom(...usual));
const marks = fc.oneof(
  fc.tuple(madeUp("hi"), madeUp("lo")),
  fc.constantFrom(["P", "A"], ["yes", "no"], ["x", ""], ["1", "0"], ["2", "3"], ["", "away"]),
);

/** For each meeting and person: 0 if not invited, 1 if absent, 2 if present. */
const truths = fc
  .tuple(fc.integer({ min: 2, max: 4 }), fc.integer({ min: 3, max: 8 }))
  .chain(([meetings, people]) => {
    const row = fc.array(fc.constantFrom(0, 1, 2, 2), { minLength: people, maxLength: people });
    const held = row.filter((states) => states.filter((state) => state === 2).length > 1);
    return fc.array(held, { minLength: meetings, maxLength: meetings });
  });

/** Marks that are the same for a person each time cannot be told from a fact about them. */
const someoneVaries = (truth) =>
  truth[0].some((_, person) => [1, 2].every((state) => truth.some((row) => row[person] === state)));

const layouts = fc.record({
  form: fc.constantFrom("seats", "invitations", "register", "files"),
  meeting: usualOr("Mee", "Meeting", "Date", "Start Date", "Time"),
  mark: usualOr("Mar", "Attended", "Status", "Mark"),
  marks,
  naming: fc.constantFrom("word", "number", "day", "time"),
  hasSeries: fc.boolean(),
  datedHeaders: fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }),
  delimiter: fc.constantFrom(",", ";", "\t"),
});

const who = (person) => [`Person ${person}`, person % 2 ? "F" : "M"];

/** Gives the files, and the settings that a user who knows them would pick. */
function written(truth, layout) {
  const { form, meeting, mark, naming, hasSeries, datedHeaders, delimiter } = layout;
  const [present, absent] = layout.marks;
  const markOf = (state) => (state === 2 ? present : absent);
  const nameOf = (at) =>
    ({ word: `Gathering ${"abcd"[at]}`, number: at + 1, day: `2025-03-1${at}`, time: `1${at}:00` })[
      naming
    ];
  const table = (header, rows) => stringify([header, ...rows], { delimiter });
  const listed = (row, least) => [...row.keys()].filter((person) => row[person] >= least);
  const settings = [`attended:${present}=present`, `attended:${absent}=absent`];
  if (form === "register") {
    const headers = truth.map((_, at) =>
      datedHeaders[at] ? `${at + 1} Feb` : meeting + "abcd"[at],
    );
    const rows = truth[0].map((_, person) => [
      ...who(person),
      ...truth.map((row) => markOf(row[person])),
    ]);
    settings.push(...headers.map((header) => `register=${header}`));
    return { files: { "a.csv": table(["Name", "Sex", ...headers], rows) }, settings };
  }
  settings.push(`attended=${mark}`);
  if (form === "files") {
    const files = truth.map((row, at) => [
      `list ${at}.csv`,
      table(
        ["Name", "Sex", mark],
        listed(row, 1).map((person) => [...who(person), markOf(row[person])]),
      ),
    ]);
    return { files: Object.fromEntries(files), settings };
  }
  const hasMarks = form === "invitations";
  const shown = (cells) => cells.slice(hasSeries ? 0 : 1, hasMarks ? 5 : 4);
  const rows = truth.flatMap((row, at) =>
    listed(row, hasMarks ? 1 : 2).map((person) =>
      shown(["Weekly", nameOf(at), ...who(person), markOf(row[person])]),
    ),
  );
  settings.push(`meeting=${meeting}`, `date=${meeting}`);
  return {
    files: { "a.csv": table(shown(["Event", meeting, "Name", "Sex", mark]), rows) },
    settings,
  };
}

const seatsIn = ({ roster, attendance }) =>
  attendance.map((present) => present.map((person) => roster[person - 1].label).sort());
const trueSeats = (truth) =>
  truth.map((row) => row.flatMap((state, person) => (state === 2 ? who(person)[0] : [])).sort());

test("no layout gives a wrong result without an error, and true answers give the truth", async () => {
  const outcomes = { read: 0, asked: 0 };
  await fc.assert(
    fc.asyncProperty(truths.filter(someoneVaries), layouts, async (truth, layout) => {
      const { files, settings } = written(truth, layout);
      const path = folder(files);
      const options = { columns: [], codes: [], labels: true };
      for (let round = 0; round < 6; round++) {
        const result = await readRooms([path], [], untyped(options)).catch((error) => error);
        if (!(result instanceof Error)) {
          outcomes[round ? "asked" : "read"]++;
          return void expect(seatsIn(result)).toEqual(trueSeats(truth));
        }
        expect(result).toBeInstanceOf(InputError);
        for (const { answers } of result.problem.questions) {
          const answer = answers.find((each) => settings.includes(each.settings.at(-1)));
          expect(answer, result.message).toBeDefined();
          options[answer.option].push(...answer.settings);
        }
      }
      throw new Error("The questions never end.");
    }),
    { numRuns: 1200 },
  );
  expect(Math.min(outcomes.read, outcomes.asked)).toBeGreaterThan(100);
});

const harmless = {
  ofPerson: ({ person }) => `Floor ${person % 3}`,
  dateOfPerson: ({ person }) => `19${70 + person}-04-02`,
  ofMeeting: ({ at }) => `Room ${at % 2}`,
  timeOfMeeting: ({ at }) => `${9 + at}:30`,
  constant: () => "yes",
  empty: () => "",
  rowNumber: ({ line }) => line + 1,
  measure: ({ line }) => 20 + ((line * 37) % 101) / 2,
  comment: ({ line }) => `remark ${(line * 7) % 64} on the agenda`,
};

test("harmless columns cause no question, and change nothing", async () => {
  const extras = fc.uniqueArray(
    fc.tuple(madeUp("Ex"), fc.constantFrom(...Object.values(harmless))),
    { minLength: 1, selector: ([header]) => header },
  );
  // A column is seen to be fixed for each person only if people with different values recur.
  const recurs = (truth) =>
    [0, 1].every((person) => truth.filter((row) => row[person] === 2).length > 1);
  await fc.assert(
    fc.asyncProperty(
      truths.filter(recurs),
      extras,
      fc.boolean(),
      async (truth, extras, hasMarks) => {
        const seats = truth.flatMap((row, at) =>
          row.flatMap((state, person) => (state > Number(!hasMarks) ? { at, person, state } : [])),
        );
        const rows = seats.map((seat, line) => [
          ...extras.map(([, valueOf]) => valueOf({ ...seat, line })),
          ...[seat.at, ...who(seat.person), ...(hasMarks ? [seat.state === 2 ? "P" : "A"] : [])],
        ]);
        const header = [...extras.map(([name]) => name), "Meeting", "Name", "Sex", "Attended"];
        const path = folder({ "a.csv": stringify([header.slice(0, rows[0].length), ...rows]) });
        expect(seatsIn(await readRooms([path], [], { labels: true }))).toEqual(trueSeats(truth));
      },
    ),
    { numRuns: 500 },
  );
});
