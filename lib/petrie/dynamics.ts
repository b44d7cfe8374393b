// Remedies and attrition: small additions around the loop in meetings.ts.
import { checkBetween, checkWhole, refuse } from "../basics/errors";
import { range, total } from "../basics/lists";
import { type Random, randomStream } from "../basics/random";
import { checkOptions } from "../basics/options";
import { withProgress } from "../basics/progress";
import { checkWork, MOST_RUNS } from "./limits";
import { Meetings, type Watcher } from "./meetings";
import {
  checkChances,
  checkModel,
  evenGroup,
  gather,
  type Groups,
  meanChance,
  type MeetingModel,
  type People,
  population,
} from "./model";
import { atRandom } from "./seating";
import { RUN_OPTIONS, type RunOptions } from "./simulate";

/** After Momennejad, Sinclair and Cikara (2019), doi:10.1101/776211. */
export interface SpeakUp {
  /** Everyone draws from these lists one chance of objecting as a target, and one as an ally. */
  targets: number[];
  allies: number[];
  /** What a speaker's chance is multiplied by after a remark. If both kinds object, both apply. */
  unchallenged: number;
  byTarget: number;
  byAlly: number;
}

export interface Attrition {
  /** The chance of leaving after a period, for any other reason. */
  baseline: number;
  /** The chance that any one remark heard in the period makes its hearer leave. */
  perRemark: number;
  /** Each group's weight among those hired. Left out, hiring mirrors those who stay. */
  pool?: Record<string, number>;
}

export interface Changes {
  /** Lowers a group's chances by this fraction, newcomers' too. */
  educate?: { group: string; by: number };
  /** Sets a group's share at the start. The total and each group's mean chance stay the same. */
  recruit?: { group: string; share: number };
  speakUp?: SpeakUp;
  attrition?: Attrition;
}

/** One group in one period. */
export interface GroupPeriod {
  period: number;
  group: string;
  size: number;
  share: number;
  /** At the start of the period. */
  meanChance: number;
  perPerson: number;
}

function checkChanges(names: string[], { educate, recruit, speakUp, attrition }: Changes): void {
  if (educate) checkOptions("educate", educate, { group: "text", by: "a number" });
  if (recruit) checkOptions("recruit", recruit, { group: "text", share: "a number" });
  if (attrition)
    checkOptions("attrition", attrition, {
      baseline: "a number",
      perRemark: "a number",
      pool: "an object",
    });
  const pool = Object.entries(attrition?.pool ?? {});
  for (const name of [educate?.group, recruit?.group, ...pool.map(([name]) => name)]) {
    if (name !== undefined && !names.includes(name)) refuse("group", name, names.join(" or "));
  }
  if (educate) checkBetween("educate.by", educate.by, 0, 1);
  if (recruit) checkBetween("recruit.share", recruit.share, 0, 1);
  if (speakUp) {
    for (const key of ["targets", "allies"] as const) checkChances(`speakUp.${key}`, speakUp[key]);
    for (const key of ["unchallenged", "byTarget", "byAlly"] as const) {
      checkBetween(`speakUp.${key}`, speakUp[key], 0, 100);
    }
  }
  if (!attrition) return;
  checkBetween("attrition.baseline", attrition.baseline, 0, 1);
  checkBetween("attrition.perRemark", attrition.perRemark, 0, 1);
  for (const [name, weight] of pool) checkBetween(`attrition.pool.${name}`, weight, 0, 1e9);
  if (attrition.pool && !pool.some(([, weight]) => weight > 0)) {
    refuse("attrition.pool", attrition.pool, "a pool with someone in it");
  }
}

/** The community after the remedies that act once, at the start. */
function remedied(groups: Groups, { educate, recruit }: Changes): Groups {
  const result = { ...groups };
  if (educate) {
    const { size, chances } = groups[educate.group];
    result[educate.group] = { size, chances: chances.map((chance) => chance * (1 - educate.by)) };
  }
  if (!recruit) return result;
  const wanted = Math.round(recruit.share * population(groups));
  let seats = population(groups) - wanted;
  let members = population(groups) - groups[recruit.group].size;
  if (seats > 0 && members === 0) refuse("recruit.share", recruit.share, "1 with no other group");
  for (const [name, group] of Object.entries(result)) {
    let size = wanted;
    if (name !== recruit.group) {
      size = group.size && Math.round((seats * group.size) / members);
      seats -= size;
      members -= group.size;
    }
    if (size !== group.size) result[name] = evenGroup(size, chancesInUse(group));
  }
  return result;
}

/** The members' own chances; the whole list where there is no member. */
function chancesInUse({ size, chances }: Groups[string]): number[] {
  return size % chances.length
    ? range(size).map((index) => chances[index % chances.length])
    : chances;
}

const pick = (list: number[], draw: number): number => list[Math.floor(draw * list.length)];

function objections(
  settings: SpeakUp,
  { group, chance }: People,
  random: Random,
): { watch: Watcher; welcome: (person: number) => void } {
  const asTarget = new Float64Array(group.length);
  const asAlly = new Float64Array(group.length);
  const welcome = (person: number): void => {
    asTarget[person] = pick(settings.targets, random());
    asAlly[person] = pick(settings.allies, random());
  };
  range(group.length).forEach(welcome);
  const watch: Watcher = (present, remarked) =>
    present.forEach((speaker, seat) => {
      if (!remarked[seat]) return;
      let target = false;
      let ally = false;
      for (const person of present) {
        if (group[person] !== group[speaker]) target ||= random() < asTarget[person];
        else if (person !== speaker) ally ||= random() < asAlly[person];
      }
      const challenged = (target ? settings.byTarget : 1) * (ally ? settings.byAlly : 1);
      const factor = target || ally ? challenged : settings.unchallenged;
      chance[speaker] = Math.min(1, chance[speaker] * factor);
    });
  return { watch, welcome };
}

/** Replaces those who leave, and returns their seats. Every seat takes three draws, used or not. */
function turnOver(settings: Attrition, groups: Groups, people: People, random: Random): number[] {
  const { names, group, chance, heard } = people;
  const draws = range(3 * group.length).map(() => random());
  const leavers = range(group.length).filter(
    (person) =>
      !(draws[3 * person] < (1 - settings.baseline) * (1 - settings.perRemark) ** heard[person]),
  );
  const weights = names.map((name) => settings.pool?.[name] ?? 0);
  if (!settings.pool) {
    for (const own of group) weights[own]++;
    if (leavers.length < group.length) for (const person of leavers) weights[group[person]]--;
  }
  const lists = names.map((name) => chancesInUse(groups[name]));
  for (const person of leavers) {
    let draw = draws[3 * person + 1] * total(weights);
    group[person] = weights.findIndex((weight) => (draw -= weight) < 0);
    chance[person] = pick(lists[group[person]], draws[3 * person + 2]);
  }
  return leavers;
}

function survey({ names, group, chance }: People, period: number): GroupPeriod[] {
  return names.map((name, index) => {
    const chances: number[] = [];
    for (let person = 0; person < group.length; person++)
      if (group[person] === index) chances.push(chance[person]);
    const size = chances.length;
    const share = size / group.length;
    return {
      period,
      group: name,
      size,
      share,
      meanChance: meanChance({ size, chances }),
      perPerson: 0,
    };
  });
}

/**
 * One run over several periods of `model.meetings` meetings each, with a row per period and group.
 * With no changes it is the static run of the same seed and replicate.
 */
export function evolve(
  model: MeetingModel,
  options: RunOptions & Changes & { periods: number },
): GroupPeriod[] {
  checkOptions("petrie.evolve", options, {
    ...RUN_OPTIONS,
    periods: "a number",
    educate: "any",
    recruit: "any",
    speakUp: "any",
    attrition: "any",
  });
  const { seed, replicate = 0, periods, speakUp, attrition } = options;
  checkModel(model);
  checkWhole("periods", periods, 1, MOST_RUNS);
  checkWork(model, { repeats: { periods } });
  checkChanges(Object.keys(model.groups), options);
  const groups = remedied(model.groups, options);
  const people = gather(groups);
  const meetings = new Meetings(model.rule, atRandom(model, people.group.length), people);
  // A stream for each process, so that switching one on leaves the others' luck alone.
  const [meet, object, leave] = ["meetings", "objections", "attrition"].map((purpose) =>
    randomStream(seed, replicate, purpose),
  );
  const objectors = speakUp && objections(speakUp, people, object);
  return range(periods).flatMap((period) => {
    const rows = survey(people, period + 1);
    meetings.hold(meet, objectors?.watch);
    people.heard.forEach((remarks, person) => (rows[people.group[person]].perPerson += remarks));
    for (const row of rows) row.perPerson /= row.size;
    const newcomers = attrition ? turnOver(attrition, groups, people, leave) : [];
    if (objectors) newcomers.forEach(objectors.welcome);
    people.heard.fill(0);
    return rows;
  });
}

/** Replicates 0 to count - 1 of `evolve`, with a row per run, period and group. */
export function histories(
  model: MeetingModel,
  {
    count,
    ...options
  }: Omit<RunOptions, "replicate"> & Changes & { periods: number; count: number },
): (GroupPeriod & { replicate: number })[] {
  checkModel(model);
  checkWhole("periods", options.periods, 1, MOST_RUNS);
  checkWhole(
    `The count of runs of ${options.periods} periods`,
    count,
    1,
    Math.floor(MOST_RUNS / options.periods),
  );
  checkWork(model, { repeats: { periods: options.periods, runs: count } });
  return withProgress("Simulating runs", range(count), (replicate) =>
    evolve(model, { ...options, replicate }).map((row) => ({ replicate, ...row })),
  ).flat();
}
