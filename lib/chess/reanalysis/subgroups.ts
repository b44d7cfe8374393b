// The woman's view for each of several groups of mixed games, against one baseline.
import { checkChoice, InputError, refuse } from "../../basics/errors";
import { groupBy } from "../../basics/lists";
import { checkOptions, type Choice } from "../../basics/options";
import { bandOf, boundsOf, checkEdges, edgesIn, SPLITS } from "../bands";
import { count } from "../counts";
import { accounted } from "./account";
import { type Game, StoredGame } from "./game";
import {
  AGE_EDGES,
  type CountRow,
  gamesIn,
  HIGHEST_RATING,
  isMixed,
  mixedPlaces,
  type Sample,
} from "../games";
import { QUINTILES } from "../levels";
import { checkSample, contents } from "../sample";
import { coverageOf, match, type Matching, MATCHING, type MatchedEffect } from "./matching";
import { type Trait, watching } from "./reads";
import type { Numberings } from "./strata";
import { isThin, warnOfTooFew } from "./support";
import { askBands } from "./whole-bands";

type Variable = "herAge" | "year" | "level" | "share";
type Name = string | number | boolean;

/** A subgroup's row has its name and the effect in its mixed games. */
export interface Subgroup extends MatchedEffect {
  group: string;
  /** A band's edges, (from, to]. NaN for the groups of a function. */
  from: number;
  to: number;
}

const UNKNOWN = "unknown";
const MOST_GROUPS = 200;

const SPANS = {
  herAge: SPLITS.ages.span,
  year: SPLITS.years.span,
  level: [0, HIGHEST_RATING],
  share: SPLITS.shares.span,
};

/** Names a band for a reader, as in "up to 15", "16–20" or "over 20%". */
function labelOf(by: Variable, [from, to]: number[]): string {
  const [lowest, highest] = SPANS[by];
  const number = (edge: number): number => Number((by === "share" ? 100 * edge : edge).toFixed(4));
  const unit = by === "share" ? "%" : "";
  if (Number.isNaN(to)) return UNKNOWN;
  if (from <= lowest) return to >= highest ? "all" : `up to ${number(to)}${unit}`;
  if (to >= highest) return `${by === "year" ? "after" : "over"} ${number(from)}${unit}`;
  if (by === "share" || by === "level") return `${number(from)}–${number(to)}${unit}`;
  return to === from + 1 ? String(to) : `${from + 1}–${to}`;
}

/** Gives the edges that `count` would use for this variable. */
function usualEdges(sample: Sample, by: Variable, ages: Matching["ages"]): number[] {
  // Rating differences do not matter here, so games are counted in the widest bins.
  const binWidth = contents(sample).finestWidth * (Array.isArray(sample) ? 1 : HIGHEST_RATING);
  if (by === "level")
    return edgesIn(count(sample, { binWidth, levels: QUINTILES }), [by]).slice(1, -1);
  const split = ({ herAge: "ages", year: "years", share: "shares" } as const)[by];
  const rows = count(sample, { binWidth, [split]: (by === "herAge" && ages) || true });
  return edgesIn(rows, SPLITS[split].columns);
}

/** Gives the edges asked for, or else the usual ones, completed at both ends. */
function edgesOf(
  sample: Sample,
  by: Variable,
  given: readonly number[] | undefined,
  ages: Matching["ages"],
): number[] {
  if (given) return checkEdges("edges", given, SPANS[by], by === "herAge" || by === "year");
  const [lowest, highest] = SPANS[by];
  return [...new Set([lowest, ...usualEdges(sample, by, ages), highest])].sort((a, b) => a - b);
}

type Options = Matching & {
  /** "herAge", "year", "level", "share", a kept column, or a function that names a game's group. */
  by: Choice<Variable> | ((game: Game) => Name | null | undefined);
  /**
   * The edges of the bands, for the four named variables.
   * @defaultValue those of `chess.count`, or quintiles of level
   */
  edges?: readonly number[];
};

/**
 * Gives the matching that `subgroups` uses. A split by age or level that is not matched on shows a
 * gradient where there is none, so it is matched on, unless the options say `ages` or `level`.
 */
function matchingFor(sample: Sample, { by, edges, ...matching }: Options): Matching {
  if (by === "herAge") {
    // Counts have their own bands, which the edges cannot divide.
    const both = edges && !Array.isArray(sample) && [...new Set([...AGE_EDGES, ...edges])];
    return { ...matching, ages: matching.ages ?? (both ? both.sort((a, b) => a - b) : true) };
  }
  if (by !== "level" || typeof matching.level === "boolean") return matching;
  if (!edges) return { ...matching, level: true };
  return { ...matching, also: [matching.also ?? [], { by, edges }].flat() };
}

/** Adds to a matching the ages or the level, which a function has been seen to read. */
function withTrait(sample: Sample, matching: Matching, trait: Trait): Matching {
  if (trait === "ages" || contents(sample).quintiles) return { ...matching, [trait]: true };
  // Only counts can lack quintiles, and they have bands of level of their own.
  const edges = edgesIn(sample as CountRow[], ["level"]).slice(1, -1);
  return edges.length ? matchingFor(sample, { ...matching, by: "level", edges }) : matching;
}

function checkName(name: unknown): Name {
  if (name === undefined || name === null || name === "" || Number.isNaN(name)) return UNKNOWN;
  if (typeof name === "object") refuse("A group's name", name, "text, a number, or true or false");
  return name as Name;
}

/**
 * Asks for the group of every mixed game before the match, which depends on what the asking reads.
 * Gives the function for the match to use, so that no single game is asked twice.
 */
function askAhead(sample: Sample, groupOf: (game: Game) => number): Numberings["groupOf"] {
  if (Array.isArray(sample)) {
    const mixed = sample.filter(({ pair }) => isMixed(pair));
    askBands(mixed, groupOf);
    return groupOf;
  }
  const groups = new Uint16Array(sample.size);
  for (const at of mixedPlaces(sample)) groups[at] = groupOf(new StoredGame(sample, at));
  return (_, at) => groups[at!];
}

/**
 * Gives the woman's view for each subgroup of the mixed games. The baseline is always every game
 * between men. A group that too few players or games inform gets no interval. It also takes the
 * options of `chess.womansView`. A split by "herAge" or "level", or by a function that reads ages
 * or ratings, also matches on the ages or the level, unless `ages` or `level` is false.
 * @example chess.subgroups(sample, { by: "herAge", edges: [18, 30] });
 */
export function subgroups(sample: Sample, options: Options): Subgroup[] {
  checkOptions("chess.subgroups", options, { by: "any", edges: "a list", ...MATCHING });
  checkSample(sample);
  const { by: asked, edges: given } = options;
  const variables = Object.keys(SPANS) as Variable[];
  const kept = Array.isArray(sample) ? [] : Object.keys(sample.kept ?? {});
  const chosen =
    typeof asked === "function"
      ? asked
      : checkChoice("by", asked, [...variables, ...kept], "a function of a game");
  const isKept = typeof chosen === "string" && kept.includes(chosen);
  const by = isKept
    ? (game: Game): Name => game[chosen]
    : (chosen as Variable | ((game: Game) => unknown));
  const byFunction = typeof by === "function";
  if (byFunction && given)
    refuse("edges", given, "left out when by is a function or a kept column");
  const edges = byFunction ? [] : edgesOf(sample, by, given, options.ages);
  const numbers = new Map<Name, number>();
  const numberOf = (game: Game): number => {
    const name = byFunction ? checkName(by(game)) : bandOf(edges, game[by]);
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    if (numbers.size > MOST_GROUPS)
      throw new InputError(`by makes over ${MOST_GROUPS} subgroups. Use wider bands.`);
    return numbers.get(name)!;
  };
  // A trait is open if the options leave it to the function that is given.
  const open = (["ages", "level"] as const).filter(
    (trait) => typeof asked === "function" && (options[trait] ?? undefined) === undefined,
  );
  const read = new Set<Trait>();
  const groupOf = open.length ? askAhead(sample, watching(numberOf, read)) : numberOf;
  const added = open.filter((trait) => read.has(trait));
  let matching = matchingFor(sample, options);
  for (const trait of added) matching = withTrait(sample, matching, trait);
  const { eras, mixed, overall } = match(sample, matching, groupOf);
  const groups = groupBy(mixed.filter(gamesIn), (row) => row.group);
  const inOrder = (a: Name, b: Name): number =>
    Number(a === UNKNOWN) - Number(b === UNKNOWN) ||
    Number(a) - Number(b) ||
    String(a).localeCompare(String(b), "en", { numeric: true });
  const views = [...numbers.keys()].sort(inOrder).flatMap((name) => {
    const rows = groups.get(numbers.get(name)!);
    if (!rows) return [];
    const [from, to] = byFunction ? [NaN, NaN] : boundsOf(edges, name as number);
    const group = byFunction ? String(name) : labelOf(by, [from, to]);
    return { group, from, to, ...overall(rows) };
  });
  const thin = views.filter(isThin).map(({ group }) => `the group "${group}"`);
  warnOfTooFew(thin, "Use wider groups, or more games.");
  return accounted(views, { eras, coverages: [coverageOf(views)], matching, added });
}
