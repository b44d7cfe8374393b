// Far above real use: they turn a slip of the finger into a message, not a hang or a crash.
import { InputError } from "../basics/errors";
import { total } from "../basics/lists";
import { formatCount } from "../basics/words";
import { type Model, population } from "./model";

export const MOST_RUNS = 5_000_000;
/** A seat is one person at one meeting. This many take about half an hour. */
const MOST_SEATS = 5e10;
/** Minutes hold a row for each seat. */
export const MOST_SEATS_LISTED = 2e7;

interface Work {
  /** How often the model is played, by the name of each parameter. */
  repeats?: Record<string, number>;
  most?: number;
  task?: string;
}

export function checkWork(
  model: Model,
  { repeats, most = MOST_SEATS, task = "simulate" }: Work = {},
): void {
  const once = "remarks" in model ? { remarks: model.remarks } : { meetings: model.meetings };
  const seats =
    "remarks" in model
      ? model.remarks
      : (model.meetings * total(model.meetingSizes)) / model.meetingSizes.length;
  const times = Object.values(repeats ?? {}).reduce((product, count) => product * count, 1);
  if (times * Math.max(seats, repeats ? population(model.groups) : 0) <= most) return;
  const factors = Object.entries({ ...once, ...repeats });
  throw new InputError(
    `${factors.map(([name, count]) => `${name} is ${formatCount(count)}`).join(" and ")}, which is too much to ${task}: ` +
      `the limit is ${formatCount(most)} seats in all, a seat being one person at one meeting. Use fewer.`,
  );
}
