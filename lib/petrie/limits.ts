// Far above real use: they turn a slip of the finger into a message, not a hang or a crash.
import { InputError } from "../basics/errors";
import { total } from "../basics/lists";
import { formatCount } from "../basics/words";
import { population } from "./model";
import { type AnyModel, hasRoster } from "./roster";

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

/** What one run is made of, by name, and its seats. */
function sizeOf(model: AnyModel): [Record<string, number>, number] {
  if ("remarks" in model) return [{ remarks: model.remarks }, model.remarks];
  if (hasRoster(model) && "attendance" in model) {
    const seats = total(model.attendance.map(({ length }) => length));
    return [{ "the number of seats": seats }, seats];
  }
  const { meetings, meetingSizes } = model;
  return [{ meetings }, (meetings * total(meetingSizes)) / meetingSizes.length];
}

export function checkWork(
  model: AnyModel,
  { repeats, most = MOST_SEATS, task = "simulate" }: Work = {},
): void {
  const [once, seats] = sizeOf(model);
  const people = hasRoster(model) ? model.roster.length : population(model.groups);
  const times = Object.values(repeats ?? {}).reduce((product, count) => product * count, 1);
  if (times * Math.max(seats, repeats ? people : 0) <= most) return;
  const factors = Object.entries({ ...once, ...repeats });
  throw new InputError(
    `${factors.map(([name, count]) => `${name} is ${formatCount(count)}`).join(" and ")}, which is too much to ${task}: ` +
      `the limit is ${formatCount(most)} seats in all, a seat being one person at one meeting. Use fewer.`,
  );
}
