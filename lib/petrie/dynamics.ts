// A community over time: periods of meetings, with remedies, and with people leaving in between.
import { checkBetween, checkWhole, refuse } from "../basics/errors";
import { range } from "../basics/lists";
import { checkOptions } from "../basics/options";
import { checkpoint, withProgress } from "../basics/progress";
import { randomStream } from "../basics/random";
import { type Attrition, replaceLeavers } from "./attrition";
import { checkModel } from "./checks";
import { checkWork, MAX_RUNS } from "./limits";
import { Meetings } from "./meetings";
import { checkChances, gather, meanChance, type MeetingModel, type People } from "./model";
import { educated, objections, recruited, type SpeakUp } from "./remedies";
import { atRandom } from "./seating";
import { RUN_OPTIONS, type RunOptions } from "./simulate";

/**
 * These are the changes that `petrie.evolve` can make to a model, alone or together.
 * @example const changes: petrie.Changes = { recruit: { group: "women", share: 0.4 } };
 */
export interface Changes {
  /**
   * `{ group, by }` lowers a group's chances by that fraction, newcomers' too.
   * @defaultValue none
   */
  educate?: { group: string; by: number };
  /**
   * `{ group, share }` sets a group's share at the start. The total and each group's mean chance
   * stay the same.
   * @defaultValue none
   */
  recruit?: { group: string; share: number };
  /**
   * `{ targets, allies, unchallenged, byTarget, byAlly }` lets people object. Everyone draws a
   * chance of objecting from each of the first two lists. After a remark, the speaker's chance is
   * multiplied by whichever of the other three apply.
   * @defaultValue none
   */
  speakUp?: SpeakUp;
  /**
   * `{ baseline, perRemark, pool }` replaces those who leave after a period. The first two are the
   * chances of leaving anyway, and for each remark heard. `pool` gives each group's weight among
   * those hired; without it, hiring mirrors those who stay.
   * @defaultValue none
   */
  attrition?: Attrition;
}

/** This row gives one group in one period. Periods are counted from 1. */
export interface GroupPeriod {
  period: number;
  group: string;
  size: number;
  share: number;
  /** At the start of the period. */
  meanChance: number;
  /** The mean number of remarks that a member heard in the period. */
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
    checkOptions("speakUp", speakUp, {
      targets: "any",
      allies: "any",
      unchallenged: "any",
      byTarget: "any",
      byAlly: "any",
    });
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

/** Gives each group's row at the start of a period, before anything has been heard. */
function rowsAtStart({ names, group, chance }: People, period: number): GroupPeriod[] {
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
 * Runs the model over several periods of `model.meetings` meetings each, and gives a row for each
 * period and group. With no changes, it holds the meetings that `simulate` would with the same seed
 * and replicate. It also takes the options of `petrie.Changes`.
 * @example
 * petrie.evolve(model, { seed: 1, periods: 10, educate: { group: "men", by: 0.5 } });
 */
export function evolve(
  model: MeetingModel,
  options: RunOptions &
    Changes & {
      /** The number of periods. */
      periods: number;
    },
): GroupPeriod[] {
  checkOptions("petrie.evolve", options, {
    ...RUN_OPTIONS,
    periods: "a number",
    educate: "any",
    recruit: "any",
    speakUp: "any",
    attrition: "any",
  });
  const { seed, replicate = 0, periods, educate, recruit, speakUp, attrition } = options;
  checkModel(model);
  checkWhole("periods", periods, 1, MAX_RUNS);
  checkWork(model, { repeats: { periods } });
  checkChanges(Object.keys(model.groups), options);
  let { groups } = model;
  if (educate) groups = educated(groups, educate.group, educate.by);
  if (recruit) groups = recruited(groups, recruit.group, recruit.share);
  const people = gather(groups);
  const meetings = new Meetings(model.rule, atRandom(model, people.group.length), people);
  // Each process has its own stream, so that switching one on leaves the others' draws alone.
  const meetingStream = randomStream(seed, replicate, "meetings");
  const objectionStream = randomStream(seed, replicate, "objections");
  const attritionStream = randomStream(seed, replicate, "attrition");
  const objectors = speakUp && objections(speakUp, people, objectionStream);
  return range(periods).flatMap((period) => {
    checkpoint();
    const rows = rowsAtStart(people, period + 1);
    meetings.hold(meetingStream, objectors?.watch);
    people.heard.forEach((remarks, person) => (rows[people.group[person]].perPerson += remarks));
    for (const row of rows) row.perPerson /= row.size;
    const newcomers = attrition ? replaceLeavers(attrition, groups, people, attritionStream) : [];
    if (objectors) newcomers.forEach(objectors.welcome);
    people.heard.fill(0);
    return rows;
  });
}

/**
 * Runs `evolve` as replicates 0 to count - 1, and gives a row for each run, period and group. It
 * also takes the options of `petrie.Changes`.
 * @example petrie.histories(model, { seed: 1, count: 20, periods: 10 });
 */
export function histories(
  model: MeetingModel,
  {
    count,
    ...options
  }: Omit<RunOptions, "replicate"> &
    Changes & {
      /** The number of periods in a run. */
      periods: number;
      /** The number of runs. */
      count: number;
    },
): (GroupPeriod & { replicate: number })[] {
  checkModel(model);
  checkWhole("periods", options.periods, 1, MAX_RUNS);
  checkWhole(
    `The count of runs of ${options.periods} periods`,
    count,
    1,
    Math.floor(MAX_RUNS / options.periods),
  );
  checkWork(model, { repeats: { periods: options.periods, runs: count } });
  return withProgress("Simulating runs", range(count), (replicate) =>
    evolve(model, { ...options, replicate }).map((row) => ({ replicate, ...row })),
  ).flat();
}
