// These limits are far above real use. They turn a typing slip into a message, not a hang.
import { InputError } from "../basics/errors";
import { total } from "../basics/lists";
import { formatCount } from "../basics/words";
import { population } from "./model";
import { type AnyModel, hasRoster } from "./roster";

/** No call may ask for more runs, or more periods, than this. */
export const MAX_RUNS = 5_000_000;
/** A seat is one person at one meeting. This many take about half an hour. */
const MAX_SEATS = 5e10;
/** `minutes` keeps a row in memory for each person at each meeting, so its limit is lower. */
export const MAX_SEATS_LISTED = 2e7;

interface Work {
  /** How often the model is run, by the name of each parameter. */
  repeats?: Record<string, number>;
  maxSeats?: number;
  /** The words that end "too much to ..." in the message. */
  task?: string;
}

/** Gives the seats in one run, and the parameter that sets their number, for a message to name. */
function sizeOfRun(model: AnyModel): { seats: number; setBy: Record<string, number> } {
  if ("remarks" in model) return { seats: model.remarks, setBy: { remarks: model.remarks } };
  if (hasRoster(model) && "attendance" in model) {
    const seats = total(model.attendance.map(({ length }) => length));
    return { seats, setBy: { "the number of seats": seats } };
  }
  const { meetings, meetingSizes } = model;
  return { seats: (meetings * total(meetingSizes)) / meetingSizes.length, setBy: { meetings } };
}

/** Refuses work that would fill more than `maxSeats` seats, and names the parameters to lower. */
export function checkWork(
  model: AnyModel,
  { repeats, maxSeats = MAX_SEATS, task = "simulate" }: Work = {},
): void {
  const { seats, setBy } = sizeOfRun(model);
  const people = hasRoster(model) ? model.roster.length : population(model.groups);
  const times = Object.values(repeats ?? {}).reduce((product, count) => product * count, 1);
  // Each repeat also goes through all the people, however few meetings it holds.
  if (times * Math.max(seats, repeats ? people : 0) <= maxSeats) return;
  const factors = Object.entries({ ...setBy, ...repeats }).map(
    ([name, count]) => `${name} is ${formatCount(count)}`,
  );
  throw new InputError(
    `${factors.join(" and ")}, which is too much to ${task}: ` +
      `the limit is ${formatCount(maxSeats)} seats in all, a seat being one person at one meeting. Use fewer.`,
  );
}
