// What models of meetings, and their results, say of themselves. A model is described from its
// fields as they are at the moment, so an edited copy is never taken for the original.
import { range, total } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import type * as Petrie from "../../../lib/petrie";
import { meanChance } from "../../../lib/petrie/model";
import { type AnyModel, hasRoster, peopleOf, teamsOf } from "../../../lib/petrie/roster";
import { wordsOfRule } from "../../../lib/petrie/rules";
import { recall } from "./memory";
import { type Describers, MODELLED, type Origin, resultOf, SIMULATED, UNKNOWN } from "./origin";

/** More groups or sizes than these are summed up, and not listed. */
const MOST_GROUPS = 4;
const MOST_SIZES = 12;

const AND = new Intl.ListFormat("en-GB");
const rounded = (value: number): number => Number(value.toPrecision(3));
const some = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

function groupsOf(model: AnyModel): { name: string; size: number; chance: number }[] {
  if (!hasRoster(model)) {
    return Object.entries(model.groups)
      .map(([name, group]) => ({ name, size: group.size, chance: meanChance(group) }))
      .filter(({ size }) => size > 0);
  }
  const { names, sizes, group, chance } = peopleOf(model);
  const sums = names.map(() => 0);
  for (const person of range(group.length)) sums[group[person]] += chance[person];
  return names.map((name, at) => ({ name, size: sizes[at], chance: sums[at] / sizes[at] }));
}

function aboutSizes(sizes: number[]): string {
  if (sizes.length <= MOST_SIZES) return `the list ${sizes.join(", ")}`;
  return `a list of ${formatCount(sizes.length)} sizes with a mean of ${rounded(total(sizes) / sizes.length)}`;
}

/** Gives the short words and the sentence for the way in which people meet. */
function aboutMeetings(model: AnyModel): [string, string] {
  if ("remarks" in model) {
    return [
      `with a quota of ${some(model.remarks, "remark")}`,
      "Speakers were drawn in proportion to their chances, and each remark went to one random member of another group.",
    ];
  }
  if ("attendance" in model)
    return [`in ${some(model.attendance.length, "listed meeting")}`, "Attendance was as listed."];
  const size = `Each meeting drew its size from ${aboutSizes(model.meetingSizes)}`;
  if (!hasRoster(model))
    return [`in ${some(model.meetings, "random meeting")}`, `${size}, and its members at random.`];
  const share = `${rounded(100 * model.withinTeams)}%`;
  return [
    `in ${some(model.meetings, "meeting")}, ${share} of them within teams`,
    `${size}, and its members at random: with a chance of ${share} from one team ` +
      `(of ${teamsOf(model).length}), and otherwise from everyone.`,
  ];
}

const SINGULAR = new Map(Object.entries({ men: "man", women: "woman" }));

export function originOfModel(model: AnyModel): Origin {
  const groups = groupsOf(model);
  const everyone = total(groups.map(({ size }) => size));
  const people = everyone === 1 ? "1 person" : `${formatCount(everyone)} people`;
  const isListed = groups.length > 0 && groups.length <= MOST_GROUPS;
  const heads = groups.map(({ name, size }) =>
    size === 1
      ? `1 ${SINGULAR.get(name) ?? `person of the group "${name}"`}`
      : `${formatCount(size)} ${name}`,
  );
  const who = isListed ? AND.format(heads) : `${people} of ${groups.length} groups`;
  const chances = isListed
    ? AND.format(groups.map(({ name, chance }) => `${rounded(chance)} for ${name}`))
    : rounded(total(groups.map(({ size, chance }) => size * chance)) / everyone || 0);
  const read = (hasRoster(model) && recall(model.roster)) || UNKNOWN;
  const file = read.source;
  const [meetings, how] = aboutMeetings(model);
  const source = `a model of ${who}${file ? ` (from ${file})` : ""} ${meetings}`;
  const rule = "rule" in model ? wordsOfRule(model.rule) : undefined;
  const data = [`We used ${source}.`, `The mean chance of a remark was ${chances}.`, how];
  data.push(...read.data);
  if (rule) {
    data.push(
      "Those allowed to speak remarked with their own chance, and all present from other groups heard it.",
      `Who may speak was set by ${rule}.`,
    );
  }
  return { source, steps: read.steps, rule, size: people, mark: MODELLED, data, method: [] };
}

const exact = (_: unknown, model: AnyModel): Origin | undefined =>
  resultOf(originOfModel(model), "Expected numbers of remarks are exact, with no sampling error.");

interface Run {
  seed: unknown;
  replicate?: number;
  count?: number;
}

function simulated(_: unknown, model: AnyModel, { seed, replicate, count = 1 }: Run): Origin {
  const origin = originOfModel(model);
  const runs = some(count, "run");
  const which = `seed ${seed}${replicate ? `, replicate ${replicate}` : ""}`;
  const method = [`We simulated ${runs} (${which}).`];
  return { ...origin, size: `${runs} of ${origin.size}`, mark: SIMULATED, method };
}

function evolved(
  rows: unknown,
  model: AnyModel,
  options: Run & Petrie.Changes & { periods: number },
): Origin {
  const { periods, educate, recruit, speakUp, attrition } = options;
  const origin = simulated(rows, model, options);
  const changes = [
    educate && `the chances of ${educate.group} were cut by ${rounded(100 * educate.by)}%`,
    recruit && `the share of ${recruit.group} was set to ${rounded(100 * recruit.share)}%`,
    speakUp && "people could object to remarks",
    attrition &&
      `people left, with a chance of ${attrition.baseline} a period and ${attrition.perRemark} a remark heard, and were replaced`,
  ].filter(Boolean);
  const length = some(periods, "period");
  const changed = changes.length ? `, in which ${changes.join("; ")}` : ", with no changes";
  return {
    ...origin,
    source: `${origin.source} (before any change), over ${length}`,
    method: [...origin.method, `A run had ${length} of those meetings${changed}.`],
  };
}

export const PETRIE: Describers<typeof Petrie> = {
  expected: exact,
  expectedByPerson: exact,
  simulate: simulated,
  minutes: simulated,
  runs: simulated,
  evolve: evolved,
  histories: evolved,
  ratioOfMeans: (_, runs, above, below) =>
    resultOf(
      recall(runs),
      `The ratio is the mean over runs of what ${above} heard, divided by that for ${below}.`,
    ),
};
