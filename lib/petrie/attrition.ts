// Between periods some people leave, and others are hired in their places.
import { range, total } from "../basics/lists";
import { pick, type Random } from "../basics/random";
import { chancesInUse, type Groups, type People } from "./model";

/** These settings say how likely people are to leave, and who is hired instead. */
export interface Attrition {
  /** The chance of leaving after a period, for any other reason. */
  baseline: number;
  /** The chance that any one remark heard in the period makes its hearer leave. */
  perRemark: number;
  /** Each group's weight among those hired. Left out, hiring mirrors those who stay. */
  pool?: Record<string, number>;
}

/** Replaces those who leave with newcomers, and gives their indices. */
export function replaceLeavers(
  settings: Attrition,
  groups: Groups,
  people: People,
  random: Random,
): number[] {
  const { names, group, chance, heard } = people;
  const everyone = range(group.length);
  // Everyone takes three draws, used or not, so that one person's leaving shifts no one else's.
  const draws = everyone.map(() => ({ stay: random(), group: random(), chance: random() }));
  const leavers = everyone.filter((person) => {
    const chanceOfStaying = (1 - settings.baseline) * (1 - settings.perRemark) ** heard[person];
    return draws[person].stay >= chanceOfStaying;
  });

  const weights = names.map((name) => settings.pool?.[name] ?? 0);
  if (!settings.pool) {
    // Hiring mirrors those who stay or, if nobody does, those who were there.
    for (const person of everyone) weights[group[person]]++;
    if (leavers.length < everyone.length) for (const person of leavers) weights[group[person]]--;
  }

  const chancesByGroup = names.map((name) => chancesInUse(groups[name]));
  for (const person of leavers) {
    group[person] = pickByWeight(weights, draws[person].group);
    chance[person] = pick(chancesByGroup[group[person]], draws[person].chance);
  }
  return leavers;
}

/** Gives the index that a random `draw` from 0 to 1 falls on, each in proportion to its weight. */
function pickByWeight(weights: number[], draw: number): number {
  let remaining = draw * total(weights);
  return weights.findIndex((weight) => {
    remaining -= weight;
    return remaining < 0;
  });
}
