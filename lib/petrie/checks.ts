// Refuses a model that cannot be run, with a message that says what to mend.
import {
  checkAwaited,
  checkBetween,
  checkWhole,
  InputError,
  refuse,
  unknownName,
} from "../basics/errors";
import { checkOptions } from "../basics/options";
import { checkChances, type MeetingModel, type Model, MAX_PEOPLE, population } from "./model";
import {
  type AnyModel,
  type AttendanceModel,
  hasRoster,
  isGiven,
  MAX_GROUPS,
  type Rostered,
} from "./roster";
import { checkRule, MEN, type Rule, rules } from "./rules";

/** Refuses anything but a sound model of groups. */
export function checkModel(model: Model): void {
  checkAwaited("The model", model);
  if (!model?.groups && "roster" in Object(model))
    throw new InputError(
      "This needs a model with groups, which petrie.mixedAtRandom makes from one with a roster.",
    );
  if (!model?.groups)
    refuse("A model", model, "an object with groups, or with a roster (a load needs its await)");
  if ("remarks" in model)
    checkOptions("A model with a quota", model, { groups: "an object", remarks: "a number" });
  else
    checkOptions("A model", model, {
      groups: "an object",
      meetings: "a number",
      meetingSizes: "a list",
      rule: "any",
    });
  for (const [name, group] of Object.entries(model.groups)) {
    checkOptions(`the group "${name}"`, group, { size: "any", chances: "any" });
    const { size, chances } = group;
    checkWhole(`The number of ${name}`, size, 0, MAX_PEOPLE);
    checkChances(`chances of ${name}`, chances);
  }
  if ("remarks" in model) return checkWhole("remarks", model.remarks, 0);
  checkMeetings(model, population(model.groups), Object.keys(model.groups).join(" + "));
  checkTies(model.rule, Object.keys(model.groups));
}

/** Refuses the rule that gives ties to the men, if none of these groups is the men. */
function checkTies(rule: Rule, groups: string[]): void {
  if (rule !== rules.asPublished || groups.some((group) => MEN.test(group))) return;
  throw new InputError(
    'rules.asPublished gives ties to the group "men", "male" or "M", and this model has none, so ' +
      "nobody would speak in a tie. Give a group that name, or use rules.notOutnumbered.",
  );
}

function checkMeetings(model: Omit<MeetingModel, "groups">, people: number, who: string): void {
  const { meetings, meetingSizes, rule } = model;
  checkWhole("meetings", meetings, 0);
  checkRule(rule);
  if (!meetingSizes?.length) refuse("meetingSizes", meetingSizes, "a list of sizes");
  for (const size of meetingSizes) {
    checkWhole("Each of the meetingSizes", size, 1);
    if (size > people) {
      throw new InputError(
        `meetingSizes has a meeting of ${size}, but there are only ${people} people ` +
          `(${who}). Use smaller meetings or more people.`,
      );
    }
  }
}

const MEMBER_FIELDS = ["group", "team", "chance", "label"];

function checkRoster({ roster, chance, rule }: Rostered): void {
  checkAwaited("The roster", roster);
  if (!Array.isArray(roster) || !roster.length)
    throw new InputError(
      'roster must be a list of people, such as [{ group: "women" }]. For a frame, use rowsOf.',
    );
  if (chance !== undefined) checkBetween("chance", chance, 0, 1);
  roster.forEach((member, index) => {
    for (const field in typeof member === "object" ? member : {})
      if (!MEMBER_FIELDS.includes(field))
        unknownName("field", field, MEMBER_FIELDS, `person ${index + 1} of a roster`);
    if (!isGiven(member?.group)) refuse(`The group of person ${index + 1}`, member?.group, "text");
    if (isGiven(member.chance))
      checkBetween(`The chance of person ${index + 1}`, member.chance!, 0, 1);
    else if (chance === undefined)
      throw new InputError(`Person ${index + 1} has no chance. Give them one, or the model one.`);
  });
  const groups = new Set(roster.map(({ group }) => String(group)));
  checkWhole("The number of groups in a roster", groups.size, 1, MAX_GROUPS);
  checkTies(rule, [...groups]);
}

function checkAttendance({ roster, attendance }: AttendanceModel): void {
  const lastSeen = new Int32Array(roster.length + 1).fill(-1);
  attendance.forEach((present, meeting) => {
    if (!Array.isArray(present) || !present.length)
      refuse(`Meeting ${meeting + 1}`, present, "a list of people's numbers, such as [1, 2]");
    for (const person of present) {
      if (!Number.isInteger(person) || person < 1 || person > roster.length)
        checkWhole(`Each person at meeting ${meeting + 1}`, person, 1, roster.length);
      if (lastSeen[person] === meeting)
        throw new InputError(`Meeting ${meeting + 1} has person ${person} twice. List them once.`);
      lastSeen[person] = meeting;
    }
  });
}

/** Refuses anything but a sound model, whether of groups or with a roster. */
export function checkAnyModel(model: AnyModel): void {
  if (!hasRoster(model)) return checkModel(model);
  const shared = { roster: "any", chance: "a number", rule: "any" } as const;
  if ("attendance" in model) {
    checkOptions("A model with attendance", model, { ...shared, attendance: "any" });
    checkRoster(model);
    if (!Array.isArray(model.attendance))
      throw new InputError("attendance must be a list of meetings, such as [[1, 2], [2, 3]].");
    checkRule(model.rule);
    return checkAttendance(model);
  }
  checkOptions("A model with teams", model, {
    ...shared,
    meetings: "a number",
    meetingSizes: "a list",
    withinTeams: "a number",
  });
  checkRoster(model);
  checkMeetings(model, model.roster.length, "the roster");
  checkBetween("withinTeams", model.withinTeams, 0, 1);
  if (model.withinTeams > 0 && !model.roster.some(({ team }) => isGiven(team)))
    throw new InputError("Nobody in the roster has a team. Add teams, or set withinTeams to 0.");
}
