// Runs a model, once or many times, and gives the results as rows.
import { quantile } from "simple-statistics";
import { checkWhole, InputError, refuse } from "../basics/errors";
import { range, total } from "../basics/lists";
import { type Random, randomStream, type Seed } from "../basics/random";
import { interval, summarise } from "../basics/statistics";
import { checkOptions, type Kinds } from "../basics/options";
import { withProgress } from "../basics/progress";
import { checkAnyModel } from "./checks";
import { checkWork, MAX_RUNS, MAX_SEATS_LISTED } from "./limits";
import { Meetings, type Watcher } from "./meetings";
import type { MeetingModel, People } from "./model";
import { spendQuota } from "./quota";
import { type AnyModel, hasRoster, peopleOf, type RosterModel } from "./roster";
import { seatingOf } from "./seating";

/** A run's random draws depend on these two alone. */
export interface RunOptions {
  /** A number or a text. The same seed gives the same result. */
  seed: Seed;
  /**
   * Which run of that seed, counted from 0. Runs are independent.
   * @defaultValue 0
   */
  replicate?: number;
}

/** These are the kinds of value that RunOptions takes, for checkOptions. */
export const RUN_OPTIONS: Kinds<RunOptions> = { seed: "any", replicate: "a number" };

/**
 * This row gives a person, numbered from 1, their chance of a remark and the remarks they heard.
 */
export interface Person {
  person: number;
  /** These two come from the roster, if it has them. */
  label?: string;
  team?: string;
  group: string;
  chance: number;
  heard: number;
}

/** This row gives what one group heard in one run. */
export interface GroupRun {
  replicate: number;
  group: string;
  /** The mean number of remarks that a member heard. */
  perPerson: number;
  /** Members who heard no remark. */
  heardNone: number;
}

/** Runs the model once, and gives back `people` with the remarks that they heard. */
function runOnce(
  model: AnyModel,
  people: People,
  seed: Seed,
  replicate: number,
  watch?: Watcher,
): People {
  const random = randomStream(seed, replicate, "meetings");
  if ("remarks" in model) spendQuota(model, people, random);
  else {
    const teamStream = (): Random => randomStream(seed, replicate, "teams");
    const seating = seatingOf(model, people.group.length, teamStream);
    new Meetings(model.rule, seating, people).hold(random, watch);
  }
  return people;
}

/** Gives the row of the person at this index. */
export function personRow(
  model: AnyModel,
  { names, group, chance, heard }: People,
  index: number,
): Person {
  const person = index + 1;
  const member = hasRoster(model) && model.roster[index];
  const results = { group: names[group[index]], chance: chance[index], heard: heard[index] };
  if (!member) return { person, ...results };
  const { label, team } = member;
  return {
    person,
    ...(label !== undefined && { label }),
    ...(team !== undefined && { team }),
    ...results,
  };
}

/**
 * Runs the model once, and gives a row for each person, with the remarks that they heard.
 * @example petrie.simulate(model, { seed: 1 });
 */
export function simulate(model: AnyModel, options: RunOptions): Person[] {
  checkOptions("petrie.simulate", options, RUN_OPTIONS);
  const { seed, replicate = 0 } = options;
  checkAnyModel(model);
  checkWork(model);
  const people = runOnce(model, peopleOf(model), seed, replicate);
  return range(people.group.length).map((index) => personRow(model, people, index));
}

/**
 * Gives the same run as `simulate`, with a row for each person at each meeting. `heard` counts that
 * meeting alone, and `remarked` is 1 if they made a remark that someone of another group heard.
 * @example
 * petrie.minutes(model, { seed: 1 }).filter(({ meeting }) => meeting === 1);
 */
export function minutes(
  model: MeetingModel | RosterModel,
  options: RunOptions,
): (Person & { meeting: number; remarked: number })[] {
  checkOptions("petrie.minutes", options, RUN_OPTIONS);
  const { seed, replicate = 0 } = options;
  checkAnyModel(model);
  checkWork(model, { maxSeats: MAX_SEATS_LISTED, task: "list in minutes" });
  const people = peopleOf(model);
  const rows: ReturnType<typeof minutes> = [];
  let meeting = 0;
  runOnce(model, people, seed, replicate, (size, present, remarked) => {
    meeting++;
    present.subarray(0, size).forEach((index, seat) => {
      const { heard, ...who } = personRow(model, people, index);
      rows.push({ meeting, ...who, remarked: remarked[seat], heard });
      people.heard[index] = 0;
    });
  });
  return rows;
}

/**
 * Runs the model `count` times, as replicates 0 to count - 1, and gives a row for each run and
 * group. `perPerson` is the mean number of remarks that its members heard, and `heardNone` counts
 * those who heard none.
 * @example
 * petrie.runs(model, { seed: 1, count: 1000 }).filter(({ group }) => group === "women");
 */
export function runs(
  model: AnyModel,
  options: {
    /** A number or a text. The same seed gives the same result. */
    seed: Seed;
    /** The number of runs. */
    count: number;
  },
): GroupRun[] {
  checkOptions("petrie.runs", options, { seed: "any", count: "a number" });
  const { seed, count } = options;
  checkAnyModel(model);
  checkWhole("The count of runs", count, 1, MAX_RUNS);
  checkWork(model, { repeats: { runs: count } });
  return withProgress("Simulating runs", range(count), (replicate) => {
    const { names, sizes, group, heard } = runOnce(model, peopleOf(model), seed, replicate);
    const rows = names.map((name) => ({ replicate, group: name, perPerson: 0, heardNone: 0 }));
    heard.forEach((remarks, person) => {
      rows[group[person]].perPerson += remarks;
      if (remarks === 0) rows[group[person]].heardNone++;
    });
    rows.forEach((row, index) => (row.perPerson /= sizes[index]));
    return rows;
  }).flat();
}

/** A ratio of two groups' means says how well it is known, and how far single runs stray. */
export interface Ratio {
  ratio: number;
  /** The 95% interval of the ratio of means. More runs make it narrower. */
  low: number;
  high: number;
  /** The middle 95% of single runs' own ratios. More runs do not make it narrower. */
  usualLow: number;
  usualHigh: number;
  /** The runs in which the second group heard nothing. */
  silentRuns: number;
}

/** Gives a quantile of ratios, some of which may be infinite. With no ratios it is NaN. */
function quantileOfRatios(ratios: number[], share: number): number {
  if (ratios.length === 0) return NaN;
  // Interpolating between infinite values would give NaN, so the largest number stands in for them.
  const capped = ratios.map((ratio) => Math.min(ratio, Number.MAX_VALUE));
  const value = quantile(capped, share);
  return ratios.some((ratio) => ratio >= value && ratio < Infinity) ? value : Infinity;
}

/**
 * Gives the mean heard in the group `above` over the mean in the group `below`, with a 95% interval
 * by the delta method, and the range that the middle 95% of single runs' ratios fall in. A run in
 * which only `below` hears nothing has an infinite ratio, so that range may have no upper end. A
 * run in which neither group hears anything has no ratio, and counts only towards the means.
 * @example
 * petrie.ratioOfMeans(petrie.runs(model, { seed: 1, count: 1000 }), "women", "men");
 */
export function ratioOfMeans(rows: GroupRun[], above: string, below: string): Ratio {
  const perPersonIn = (name: string): number[] => {
    const own = rows.filter(({ group }) => group === name);
    if (own.length === 0) refuse("The group", name, "one of those in the runs");
    return own.sort((a, b) => a.replicate - b.replicate).map(({ perPerson }) => perPerson);
  };
  const numerators = perPersonIn(above);
  const denominators = perPersonIn(below);
  if (numerators.length !== denominators.length) {
    throw new InputError(
      `There are ${numerators.length} rows for "${above}" and ${denominators.length} for "${below}". ` +
        "Keep both groups' rows of every run, even where one heard nothing.",
    );
  }
  const ratio = total(numerators) / total(denominators);
  const { sd } = summarise(numerators.map((value, run) => value - ratio * denominators[run]));
  const standardError = (sd * Math.sqrt(numerators.length)) / total(denominators);
  const ofRuns = numerators
    .map((value, run) => value / denominators[run])
    .filter((own) => !Number.isNaN(own));
  return {
    ratio,
    ...interval(ratio, standardError),
    usualLow: quantileOfRatios(ofRuns, 0.025),
    usualHigh: quantileOfRatios(ofRuns, 0.975),
    silentRuns: denominators.filter((value) => value === 0).length,
  };
}
