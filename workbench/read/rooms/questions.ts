// Words each doubt about a list's columns as a question, with the answers that are still open.
import type { Question } from "../../../lib/basics/errors";
import { groupBy, range } from "../../../lib/basics/lists";
import { labelKey } from "../formats/label-key";
import { byColumn } from "../formats/questions";
import type { Stated } from "../formats/stated";
import { POSITION } from "../formats/table";
import { MISSING } from "../formats/values";
import type { Unread } from "./cells";
import { type Doubt, doubtAbout, LONG_GAP } from "./doubts";
import { HEADERS, OF_IDENTIFIERS, OF_MARKS, OF_VISITS, type Role } from "./headers";
import { markOf, MOST_MARKS } from "./marks";
import { whichIdentifier } from "./people";
import { hasRowEach, mergedRows, type Reading } from "./reading";
import { gapsBetween, hasClock, hasDay } from "./times";

const WORDS: Record<Doubt, string> = {
  marks: "holds marks, which may say who came",
  few: "has a few values, which are not seen to be fixed for each person or for each meeting",
  gaps: "is empty or zero for some. If they did not come, remove their rows or add a column of marks",
  times: "has several dates or times within what would be one meeting",
  merged: "differs between rows that would count as one seat",
  unique: "differs between rows that would count as one seat",
  register: "holds marks, but its header is no date",
};

const NAMES = [...OF_IDENTIFIERS.name, ...HEADERS.surname].filter((key) => key.includes("name"));
const NAME_EACH = "If that was another meeting, add a column that names each.";

/** Gives the question about a column, unless the user's options have ruled out all that it could mean. */
function questionOf(doubt: Doubt, { column, reading }: Unread, stated: Stated<Role>): Question[] {
  const { sheet } = reading;
  const { title, texts } = column;
  const is = (...doubts: Doubt[]): boolean => doubts.includes(doubt);
  const knowsWhoCame =
    stated.isNone("attended") || sheet.stated.has("attended") || sheet.stated.has("absent");
  const isOneMeeting = stated.isNone("meeting");
  const areNumbers = texts.every((text) => /^\d/.test(text));
  const answers: Question["answers"] = [];
  const offer = (means: string, ...settings: string[]): number =>
    answers.push(byColumn(means, ...settings));

  if (is("marks", "few", "merged") && texts.length <= MOST_MARKS) {
    const isOpen = !knowsWhoCame && !sheet.isRegister;
    if (isOpen) offer("If it says who came", `attended=${title}`);
    if (isOpen && texts.some((text) => markOf(text) === "yes"))
      offer("If it says who did not come", `absent=${title}`);
  }
  if ((is("few", "times", "merged") || (is("marks") && areNumbers)) && !isOneMeeting) {
    const usual = sheet.stated.has("meeting") ? [] : sheet.all("meeting");
    offer(
      "If it tells meetings apart",
      ...[...usual, column].map((each) => `meeting=${each.title}`),
    );
    if (is("times") && texts.some(hasDay) && texts.some(hasClock))
      offer("If it is when each person arrived, so that only its day counts", `arrival=${title}`);
  }
  if (is("unique") && !isOneMeeting) offer("If it tells two people apart", `person=${title}`);
  const mayBeRegister = hasRowEach(reading) && !isOneMeeting && !knowsWhoCame;
  if (is("register", "marks", "few") && (sheet.isRegister || mayBeRegister))
    offer("If it is one meeting of a register", `register=${title}`);

  if (is("gaps") ? knowsWhoCame : !answers.length) return [];
  offer("If it is of no account", `ignore=${title}`);
  return [{ asks: `${sheet.name}: "${title}" ${WORDS[doubt]}.`, answers }];
}

/** A person who is listed twice for one meeting may have been at two, or be two who share an address. */
function aboutRepeats(reading: Reading, stated: Stated<Role>): Question[] {
  const { sheet } = reading;
  if (sheet.columns.some(({ key }) => OF_VISITS.test(key))) return [];
  const merged = mergedRows(reading);
  const repeats = [...merged.keys()].filter((row) => merged[row] !== MISSING);
  const names = sheet.parts.address && !sheet.parts.id ? sheet.all("name", "surname") : [];
  const renamed = repeats.find((row) =>
    names.some((name) => labelKey(name.text(row)) !== labelKey(name.text(merged[row]))),
  );
  if (renamed !== undefined)
    return [
      whichIdentifier(
        `${sheet.where(renamed)()}: two names at one meeting share an address.`,
        sheet,
      ),
    ];
  if (!repeats.length || !sheet.isOneMeeting || stated.isNone("meeting")) return [];
  const asks = `${sheet.where(repeats[0])()}: a person is listed again. ${NAME_EACH}`;
  return [{ asks, answers: [byColumn("If it was the same one", "meeting=")] }];
}

/** Hours after the others, one more person is a latecomer. Several, or one again, may be a meeting. */
function aboutArrivals({ sheet, people, meetings }: Reading): Question[] {
  const [arrival] = sheet.stated.has("arrival") ? [] : sheet.all("arrival");
  if (!arrival) return [];
  const gapsIn = (rows: number[]): number[] => gapsBetween(rows.map((row) => arrival.text(row)));
  const isLong = (gap: number): boolean => gap >= LONG_GAP;
  for (const rows of groupBy(range(people.length), (row) => meetings[row]).values()) {
    const visits = [...groupBy(rows, (row) => people[row]).values()];
    const isSplit = !sheet.all("meeting").length && gapsIn(rows).slice(1, -1).some(isLong);
    if (!isSplit && !visits.some((own) => own.length > 1 && gapsIn(own).some(isLong))) continue;
    const asks = `${sheet.where(rows[0])()}: people sign in to this meeting again hours later. ${NAME_EACH}`;
    return [{ asks, answers: [byColumn("If it was the same one", `arrival=${arrival.title}`)] }];
  }
  return [];
}

/** Asks about each column that has no role, unless its values show that it is harmless. */
export function aboutUnread(readings: Reading[], stated: Stated<Role>): Question[] {
  // To say that there is no date, say, is to set aside the column that is called so.
  const declined = [
    ...(stated.isNone("attended") ? OF_MARKS : []),
    ...(["meeting", "date", "arrival"] as const).flatMap((role) =>
      stated.isNone(role) ? HEADERS[role] : [],
    ),
  ];
  const unread = readings.flatMap((reading) =>
    reading.sheet.unread
      .filter(({ key }) => !declined.includes(key))
      // Whoever chose the column of people knows that their names may be written in several ways.
      .filter(({ key }) => !(reading.sheet.stated.has("person") && NAMES.includes(key)))
      .map((column) => ({ column, reading })),
  );
  const headerOf = ({ column: { title, key }, reading }: Unread): string =>
    `${reading.sheet.isRegister} ${POSITION.test(title) ? title : key}`;
  const found = [...groupBy(unread, headerOf).values()].flatMap((alike) => {
    const doubt = doubtAbout(alike);
    return doubt ? questionOf(doubt, alike[0], stated).map((asked) => ({ doubt, asked })) : [];
  });
  // A row's number differs between any two rows, so it is the last thing to suspect.
  const likely = found.filter(({ doubt }) => doubt !== "unique");
  if (found.length) return (likely.length ? likely : found).map(({ asked }) => asked);
  return readings.flatMap((reading) => [
    ...aboutRepeats(reading, stated),
    ...aboutArrivals(reading),
  ]);
}
