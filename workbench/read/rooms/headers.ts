// The usual names of the columns in rosters and attendance lists.
import { type Headers, simplify, type Table } from "../formats/table";

export type Role =
  "meeting" | "date" | "arrival" | "attended" | "person" | "surname" | "group" | "team" | "chance";

/** The header, or the position as "#3", of each column that has none of the usual names. "" is none. */
export type Columns = Partial<Record<Role, string>>;

const PEOPLE = ["person", "employee", "staff", "attendee", "participant", "member"];
const MEETINGS = ["meeting", "event", "committee", "session"];
const joined = (things: string[], endings: string[]): string[] =>
  things.flatMap((thing) => endings.map((ending) => thing + ending));

/** These come after names, since they may only number the rows, or be in one file of two. */
export const NUMBERS = [
  ...joined([...PEOPLE, "emp", "personnel", "student", "user"], ["id", "number", "no", "code"]),
  "id",
];
export const FIRST_NAMES = ["firstname", "givenname", "forename"];
export const ABSENCES = ["absent", "absence", "noshow"];

export const HEADERS: Headers<Role> = {
  meeting: [...joined(MEETINGS, ["id"]), ...joined(MEETINGS, ["", "name", "title", "number"])],
  date: [...joined(MEETINGS, ["date"]), "date"],
  arrival: ["timestamp"],
  // Who came is better than who meant to.
  attended: [
    ...joined(["attended", "attendance", "present"], ["", "status", "yn", "yesno"]),
    ...["presence", "presentabsent", "came", "checkedin"],
    ...ABSENCES,
    ...["status", "attending"],
    ...joined(["rsvp", "response"], ["", "status"]),
  ],
  // What cannot be shared comes before what can.
  person: [
    ...joined(PEOPLE, ["id"]),
    ...joined(["", "work", "user"], ["email", "emailaddress"]),
    ...joined(PEOPLE, ["", "name"]),
    ...["fullname", "name", "nameoriginalname", "studentname", "student"],
    ...NUMBERS,
    ...FIRST_NAMES,
  ],
  surname: ["lastname", "surname", "familyname"],
  group: ["group", "gender", "sex"],
  team: ["team", "department", "unit", "class"],
  chance: joined(["chance", "probability"], ["", "percent"]),
};

/** The header of a role's column, in lower case without punctuation; empty if there is none. */
export const headerOf = ({ header, at }: Table<Role>, role: Role): string =>
  simplify(header[at[role]!] ?? "");

export const unreadColumns = ({ header, at }: Table<Role>): number[] =>
  [...header.keys()].filter((column) => !Object.values(at).includes(column));

const MONTH =
  "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t|(t?em|o)?ber)?(?![a-z])";
const DATES = [
  /^(\p{L}+[.,]* )?\d{1,4}([./-]|\. )\d\d?(?!\d)/u,
  new RegExp(`\\d(st|nd|rd|th)?[ ./-]*${MONTH}|\\b${MONTH}[ ./-]*\\d`, "i"),
  // A date without its separators, or a spreadsheet's count of days.
  /^(20\d{6}|[45]\d{4})$/,
  /^(meeting|session|week|day) ?\d+$/i,
];

/** The columns of a register, each headed by a date or by "Week 1" and the like. */
export const dateColumns = (table: Table<Role>): number[] =>
  unreadColumns(table).filter((column) =>
    DATES.some((date) => date.test(table.header[column].normalize("NFKC"))),
  );
