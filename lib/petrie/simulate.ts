import { checkWhole, refuse } from "../basics/errors";
import { range, total } from "../basics/lists";
import { type Random, randomStream, type Seed } from "../basics/random";
import { interval, summarise } from "../basics/statistics";
import { checkOptions, type Kinds } from "../basics/options";
import { withProgress } from "../basics/progress";
import { checkWork, MOST_RUNS, MOST_SEATS_LISTED } from "./limits";
import { Meetings, type Watcher } from "./meetings";
import type { MeetingModel, People } from "./model";
import { spendQuota } from "./quota";
import { type AnyModel, checkAnyModel, hasRoster, peopleOf, type RosterModel } from "./roster";
import { seatingOf } from "./seating";

/** A run's luck depends on these two alone. */
export interface RunOptions {
  seed: Seed;
  /** Counted from 0, the default. */
  replicate?: number;
}

export const RUN_OPTIONS: Kinds<RunOptions> = { seed: "any", replicate: "a number" };

export interface Person {
  person: number;
  /** These two come from the roster, if it has them. */
  label?: string;
  team?: string;
  group: string;
  chance: number;
  heard: number;
}

/** One group's part in one run. */
export interface GroupRun {
  replicate: number;
  group: string;
  perPerson: number;
  /** Members who heard no remark. */
  heardNone: number;
}

function play(
  model: AnyModel,
  people: People,
  seed: Seed,
  replicate: number,
  watch?: Watcher,
): People {
  const random = randomStream(seed, replicate, "meetings");
  if ("remarks" in model) spendQuota(model, people, random);
  else {
    const teams = (): Random => randomStream(seed, replicate, "teams");
    new Meetings(model.rule, seatingOf(model, people.group.length, teams), people).hold(
      random,
      watch,
    );
  }
  return people;
}

/** The row of the person at this place. */
export function personAt(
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

/** One run: everyone, with the remarks they heard. */
export function simulate(model: AnyModel, options: RunOptions): Person[] {
  checkOptions("petrie.simulate", options, RUN_OPTIONS);
  const { seed, replicate = 0 } = options;
  checkAnyModel(model);
  checkWork(model);
  const people = play(model, peopleOf(model), seed, replicate);
  return range(people.group.length).map((index) => personAt(model, people, index));
}

/** The same run as `simulate`, with a row per person per meeting. Only heard remarks are listed. */
export function minutes(
  model: MeetingModel | RosterModel,
  options: RunOptions,
): (Person & { meeting: number; remarked: number })[] {
  checkOptions("petrie.minutes", options, RUN_OPTIONS);
  const { seed, replicate = 0 } = options;
  checkAnyModel(model);
  checkWork(model, { most: MOST_SEATS_LISTED, task: "list in minutes" });
  const people = peopleOf(model);
  const rows: ReturnType<typeof minutes> = [];
  let meeting = 0;
  play(model, people, seed, replicate, (present, remarked) => {
    meeting++;
    present.forEach((index, seat) => {
      const { heard, ...who } = personAt(model, people, index);
      rows.push({ meeting, ...who, remarked: remarked[seat], heard });
      people.heard[index] = 0;
    });
  });
  return rows;
}

/** Replicates 0 to count - 1, with a row per run and group. */
export function runs(model: AnyModel, options: { seed: Seed; count: number }): GroupRun[] {
  checkOptions("petrie.runs", options, { seed: "any", count: "a number" });
  const { seed, count } = options;
  checkAnyModel(model);
  checkWhole("The count of runs", count, 1, MOST_RUNS);
  checkWork(model, { repeats: { runs: count } });
  return withProgress("Simulating runs", range(count), (replicate) => {
    const { names, sizes, group, heard } = play(model, peopleOf(model), seed, replicate);
    const rows = names.map((name) => ({ replicate, group: name, perPerson: 0, heardNone: 0 }));
    heard.forEach((remarks, person) => {
      rows[group[person]].perPerson += remarks;
      if (remarks === 0) rows[group[person]].heardNone++;
    });
    rows.forEach((row, index) => (row.perPerson /= sizes[index]));
    return rows;
  }).flat();
}

/**
 * One group's mean over another's, with a 95% interval by the delta method. A mean of each run's
 * ratio would be infinite as soon as one run left the second group hearing nothing.
 */
export function ratioOfMeans(
  rows: GroupRun[],
  above: string,
  below: string,
): { ratio: number; low: number; high: number } {
  const [top, bottom] = [above, below].map((name) => {
    const values = rows.filter(({ group }) => group === name).map(({ perPerson }) => perPerson);
    return values.length ? values : refuse("The group", name, "one of those in the runs");
  });
  const ratio = total(top) / total(bottom);
  const { sd } = summarise(top.map((value, run) => value - ratio * bottom[run]));
  return { ratio, ...interval(ratio, (sd * Math.sqrt(top.length)) / total(bottom)) };
}
