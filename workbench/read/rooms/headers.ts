// The usual names of the columns in rosters and attendance lists. They only spare questions:
// a column that has none of them is judged by its values, in doubts.ts.

/** The roles that the option `columns` can give. */
export const ROLES = [
  ...(["person", "surname", "group", "team", "chance"] as const),
  ...(["meeting", "date", "arrival", "attended", "absent", "register", "ignore"] as const),
];
export type Role = (typeof ROLES)[number];

/** The ways of telling who a row is about, the surest first. A number may only count the rows. */
export const IDENTIFIERS = ["id", "address", "number", "name"] as const;
export type Identifier = (typeof IDENTIFIERS)[number];

const PEOPLE = ["person", "employee", "staff", "attendee", "participant", "member"];
const MEETINGS = ["meeting", "event", "committee", "session"];
const joined = (things: string[], endings: string[]): string[] =>
  things.flatMap((thing) => endings.map((ending) => thing + ending));

export const FIRST_NAMES = ["firstname", "givenname", "forename"];

export const OF_IDENTIFIERS: Record<Identifier, string[]> = {
  id: joined(PEOPLE, ["id"]),
  address: joined(["", "work", "user"], ["email", "emailaddress"]),
  number: [
    ...joined([...PEOPLE, "emp", "personnel", "student", "user"], ["id", "number", "no", "code"]),
    "id",
  ],
  name: [
    ...joined(PEOPLE, ["", "name"]),
    ...["fullname", "name", "nameoriginalname", "usernameoriginalname", "studentname", "student"],
    ...FIRST_NAMES,
  ],
};

/** These say who meant to come, so they count only where nothing says who came. */
export const INTENTIONS = ["attending", ...joined(["rsvp", "response"], ["", "status"])];
export const WAITING_ROOM = "inwaitingroom";

/** For each role, its usual headers, best first. */
export const HEADERS: Record<Role, string[]> = {
  person: Object.values(OF_IDENTIFIERS).flat(),
  surname: ["lastname", "surname", "familyname"],
  group: ["group", "gender", "sex"],
  team: ["team", "department", "unit", "class"],
  chance: joined(["chance", "probability"], ["", "percent"]),
  meeting: [...joined(MEETINGS, ["id"]), ...joined(MEETINGS, ["", "name", "title", "number"])],
  date: [...joined(MEETINGS, ["date"]), "date"],
  arrival: ["timestamp"],
  attended: [
    ...joined(["attended", "attendance", "present"], ["", "status", "yn", "yesno"]),
    ...["presence", "presentabsent", "came", "checkedin"],
  ],
  absent: ["absent", "absence", "noshow", WAITING_ROOM],
  register: [],
  ignore: [],
};

/** Any header that may be read as marks. */
export const OF_MARKS = [...HEADERS.attended, ...HEADERS.absent, "status", ...INTENTIONS];

/** Headers for what a person is, which need not be seen to stay the same. */
export const OF_PEOPLE = [
  ...[HEADERS.person, HEADERS.surname, HEADERS.group, HEADERS.team, HEADERS.chance].flat(),
  ...joined(["", "job"], ["title", "role"]),
  ...["age", "dateofbirth", "birthdate", "hiredate", "form", "party", "phone", "guest", "isguest"],
  ...["organisation", "organization", "company", "affiliation", "country", "countryregionname"],
  ...["registrationtime", "approvalstatus", "participantidupn"],
];

/** Headers for when, or how long, each person was in a call. */
export const OF_VISITS = /join|leave|left|exit|duration|timeinsession/;

/** Headers for what else a call records each time that someone joins it. */
export const OF_CALLS =
  /guest$|^role$|^recording|consent|engagement|camera|raisehand|unmute|attentive|device|^connection|^ipaddress$|^participantid/;

/** Headers for free text, which most rows may leave empty. */
export const OF_NOTES = /comment|notes?$|feedback/;

/** Headers for what a register adds up. */
export const OF_TOTALS = /^total|^(absen|attendan)ces$/;
