// What samples of games, and the estimates made from them, say of themselves.
import { total } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import type * as Chess from "../../../lib/chess";
import { reach } from "../../../lib/chess/bins";
import { type Games, gamesIn, PAIRS, type Sample } from "../../../lib/chess/games";
import { QUINTILES } from "../../../lib/chess/levels";
import { accountOf } from "../../../lib/chess/reanalysis/account";
import { erasIn } from "../../../lib/chess/reanalysis/eras";
import type { LeagueOptions } from "../../../lib/chess/reanalysis/league";
import type { Matching } from "../../../lib/chess/reanalysis/matching";
import type { SimulatorOptions } from "../../../lib/chess/reanalysis/simulator";
import type { Report } from "../../read/chess/report";
import { aboutDefaults, aboutLoss, CHANGE, defaultsInShort } from "./defaults";
import { recall } from "./memory";
import { type Describers, EDITED, type Origin, resultOf, SIMULATED, UNKNOWN } from "./origin";

const gamesInWords = (games: number): string =>
  `${formatCount(games)} ${games === 1 ? "game" : "games"}`;

/** Counts are plain rows that a cell may edit. Moving a game to another pair, bin or result shows here. */
function heldBy(sample: Sample): NonNullable<Origin["held"]> {
  if (!Array.isArray(sample)) return { games: sample.size, checksum: 0 };
  let games = 0;
  let checksum = 0;
  for (const row of sample) {
    games += gamesIn(row);
    const place = 7 * row.diffHigh + PAIRS.indexOf(row.pair) + 1;
    checksum += place * (row.losses + 3 * row.draws + 7 * row.wins);
  }
  return { games, checksum };
}

function holding(sample: Sample, origin: Origin): Origin {
  const held = heldBy(sample);
  return { ...origin, held, size: `${gamesInWords(held.games)} in all` };
}

const withStep = (origin: Origin, step: string, sentence: string): Origin => ({
  ...origin,
  cases: undefined,
  steps: [...origin.steps, step],
  data: [...origin.data, sentence],
});

/** Gives a sample's origin as it is now, which says so if a cell has filtered or edited it. */
export function originOfSample(sample: Sample): Origin {
  const origin = recall(sample);
  const now = holding(sample, origin ?? UNKNOWN);
  const { games, checksum } = now.held!;
  if (!origin || (origin.held?.games === games && origin.held.checksum === checksum)) return now;
  const left = gamesInWords(games);
  return withStep(now, `edited by hand (${left})`, `${EDITED}, which then held ${left}.`);
}

const listOf = (reasons: Record<string, number>): string =>
  Object.entries(reasons)
    .map(([reason, count]) => `${reason}: ${formatCount(count)}`)
    .join("; ");

const keptInWords = (kept: number, reasons: Record<string, number>): string =>
  listOf(reasons)
    ? `kept ${formatCount(kept)} after exclusions (${listOf(reasons)})`
    : "kept them all";

export function originOfRatings(
  players: number,
  source: string,
  leftOut: Record<string, number>,
  isMadeUp: boolean,
): Origin {
  const lost = total(Object.values(leftOut));
  const entries = `${formatCount(players + lost)} entries`;
  return {
    ...UNKNOWN,
    source,
    steps: lost ? [`left out: ${formatCount(lost)} of ${entries}`] : [],
    size: `${formatCount(players)} rated players`,
    mark: isMadeUp ? SIMULATED : undefined,
    data: [
      `We read a rating list of ${entries} (${source}), and ${keptInWords(players, leftOut)}.`,
    ],
  };
}

export function originOfLoad(
  sample: Sample,
  source: string,
  { read, counted, dropped, fast, repeated, allAreFast }: Report,
  isMadeUp: boolean,
): Origin {
  const games = `${gamesInWords(read)} (${source})`;
  const sentence = Array.isArray(sample)
    ? `We read counts of ${games}; any exclusions before counting are not recorded in them.`
    : `We read ${games}, and ${keptInWords(counted, dropped)}.`;
  const mark = isMadeUp ? SIMULATED : undefined;
  const lost = read - counted;
  const causes = [
    fast && `${formatCount(fast)} as rapid, blitz or online`,
    repeated && `${formatCount(repeated)} as repeats from another table`,
  ].filter(Boolean);
  const why = causes.length ? ` (${causes.join(", and ")})` : "";
  const steps = lost ? [`left out: ${formatCount(lost)} of ${gamesInWords(read)}${why}`] : [];
  if (allAreFast) steps.push("all look rapid, blitz or online");
  const data = [
    sentence,
    fast &&
      "We left out games that look rapid, blitz or online by their event's name, site or time control.",
    allAreFast && "All look rapid, blitz or online, so we left none out for its speed.",
    repeated &&
      "A game that several tables gave with the same players' ids, date, event and result counted once.",
  ].filter(Boolean) as string[];
  return holding(sample, { ...UNKNOWN, source, steps, mark, data });
}

function simulated(games: Sample, options: SimulatorOptions): Origin {
  const { seed, effect, challenge, youth, scarcity } = options;
  const planted = [
    effect && `${effect} points a game for a woman against a man`,
    challenge && `${challenge} points a game for each 100 points by which he outrates her`,
    scarcity && `up to ${scarcity} points a game where women are scarce`,
    youth && `the young underrated by up to ${youth} Elo points`,
  ].filter(Boolean);
  const effects = planted.length ? `these planted effects: ${planted.join("; ")}` : "no effect";
  const data = [`We simulated ${gamesInWords(options.games)} (seed ${seed}), with ${effects}.`];
  return holding(games, { ...UNKNOWN, source: "simulated games", mark: SIMULATED, data });
}

function simulatedLeague(league: Games, options: LeagueOptions): Origin {
  const { seed, handicap, slower, gap, k = 20 } = options;
  const dials = [
    gap && `women's mean strength was ${gap} rating points below men's`,
    handicap && `women had a handicap of ${handicap} rating points against men`,
    slower && `women improved by ${slower} rating points a year less than men`,
  ].filter(Boolean);
  const differences = dials.join(", and ") || "the sexes were alike";
  const data = [
    `We simulated ${gamesInWords(league.size)} of a league (seed ${seed}), whose ratings move by ` +
      `Elo's rule with K = ${k}.`,
    `${differences[0].toUpperCase()}${differences.slice(1)}.`,
  ];
  return holding(league, { ...UNKNOWN, source: "a simulated league", mark: SIMULATED, data });
}

function selected(kept: Sample, sample: Sample, words?: string): Origin {
  const origin = originOfSample(sample);
  const before = origin.held!.games;
  const after = heldBy(kept).games;
  const test = words?.trim().replace(/\s+/g, " ") || "by a test of the author's own";
  const counts = `${formatCount(after)} of ${gamesInWords(before)}`;
  const sentence = `We selected ${counts} (${test}), and left out ${formatCount(before - after)}.`;
  return holding(kept, withStep(origin, `selected: ${test} (${counts})`, sentence));
}

const ERRORS: Record<string, string> = {
  plain: "errors that treat games as independent",
  "clustered by player": "errors clustered by player",
};

/** Says which errors these estimates really have. */
function aboutErrors(rows: { errors: string }[]): string[] {
  const kinds = new Set(rows.map(({ errors }) => errors));
  const used = [...kinds].flatMap((kind) => ERRORS[kind] ?? []);
  return [
    ...(used.length ? [`The 95% intervals use ${used.join(", or else ")}.`] : []),
    ...(kinds.has("none")
      ? ["Where too few players or games inform it, there is no interval."]
      : []),
  ];
}

const COMPARED = "We compared a woman's score against a man with men's mean score against men";

const VARIABLES: Record<string, string> = {
  herAge: "her age",
  year: "year",
  level: "the players' mean rating",
  share: "women's share of the event's players",
};

/** Names what games are split by or matched on, with its edges. */
function aboutVariable(
  by: unknown,
  edges?: readonly number[],
  words = typeof by === "string"
    ? (VARIABLES[by] ?? `the column "${by}"`)
    : "a function of the author's own",
): string {
  return edges ? `${words} (cut at ${edges.join(", ")})` : words;
}

function aboutMatching(matching: Matching = {}): string[] {
  const { bandWidth = 25, level, ages, colour = "both" } = matching;
  const matched = [
    "colour",
    `rating difference (in bands of ${bandWidth} points)`,
    level && "quintile of the players' mean rating",
    ages && `both players' bands of age${ages === true ? "" : ` (cut at ${ages.join(", ")})`}`,
    ...[matching.also ?? []].flat().map(({ by, edges, words }) => aboutVariable(by, edges, words)),
  ].filter(Boolean) as string[];
  const only = colour === "both" ? "" : `, where she had ${colour === "white" ? "White" : "Black"}`;
  const outcome = matching.outcome ?? "score";
  const compared =
    outcome === "score"
      ? COMPARED
      : `We compared a woman's chance of a ${outcome} against a man with men's against men`;
  return [
    `${compared}${only}.`,
    `Games were matched on ${new Intl.ListFormat("en-GB").format(matched)}.`,
  ];
}

const OUTCOMES: Record<string, string> = {
  score: "a logistic regression of White's score",
  ordered: "an ordered logit of White's result",
  draw: "a logistic regression of whether a game was drawn",
};

const estimated = (sample: Sample, ...sentences: string[]): Origin | undefined =>
  resultOf(originOfSample(sample), ...sentences);

/** Describes a matched estimate. What the estimator did unasked follows the first sentences. */
function matched(result: object, sample: Sample, first: string[], ...rest: string[]): Origin {
  const account = accountOf(result);
  const origin = estimated(sample, ...first, ...aboutDefaults(account), ...rest)!;
  return { ...origin, defaults: defaultsInShort(account) };
}

export const CHESS: Describers<typeof Chess> = {
  simulateGames: simulated,
  simulateLeague: simulatedLeague,
  simulateRatings: () => ({ ...UNKNOWN, source: "simulated ratings", mark: SIMULATED }),
  headCount: (_, counts) => resultOf(recall(counts)),
  select: (kept, sample, _, words) => selected(kept, sample, words),
  recast: (recast, sample) =>
    holding(
      recast,
      withStep(
        originOfSample(sample),
        "the players' sexes reassigned by the author",
        "We reassigned the players' sexes, so that the pairs are not those recorded.",
      ),
    ),
  count: (counts, sample) => holding(counts, originOfSample(sample)),
  gameRows: (_, sample) => {
    const origin = originOfSample(sample);
    return Array.isArray(sample) ? origin : { ...origin, held: undefined };
  },
  gamesByPair: (_, sample) => estimated(sample),

  scoreCurves(_, sample, { binWidth, by, quantiles = QUINTILES }) {
    const byPair = by === "pair" ? ", by the players' sexes where both are known" : "";
    const groups = quantiles === 1 ? "one group" : `${quantiles} equal groups`;
    const byLevel = by === "level" ? `, in ${groups} by level (the players' mean rating)` : "";
    return estimated(
      sample,
      `We found White's mean score in bins of ${binWidth} points of rating difference, closed on ` +
        `the right and reaching ${reach(binWidth)} points each way${byPair}${byLevel}.`,
      "The 95% intervals treat games as independent.",
      "A bin of under 30 games, or with one result only, has none.",
    );
  },
  contrasts(_, curves, { groups, baseline, errorBars }) {
    const pooled = groups.some((group) => group.includes("+")) ? ", pooled from White's side" : "";
    const intervals =
      errorBars === "published"
        ? "follow the formula of Stafford's 2016 notebook, which makes them too short"
        : "are 95% intervals that treat games as independent";
    // A group by level goes by its rank, such as "3rd".
    const named = (group: string): string => (/^\d/.test(group) ? `the ${group} group` : group);
    return resultOf(
      recall(curves) ?? UNKNOWN,
      `In each bin we subtracted the mean score of ${named(baseline)} from that of ` +
        `${groups.map(named).join(" and of ")}${pooled}.`,
      `The intervals of these differences ${intervals}.`,
    );
  },
  womansView: (view, sample, matching) =>
    matched(
      view,
      sample,
      aboutMatching(matching),
      `Of the mixed games, the estimate uses ${formatCount(view.games)}, and leaves out ` +
        `${formatCount(view.outOfRange)} beyond ${reach(matching?.bandWidth ?? 25)} points, ` +
        (matching?.ages ? `${formatCount(view.ageUnknown)} with an unknown age, ` : "") +
        `and ${formatCount(view.unmatched)} with under two men's games to match` +
        (matching?.also ? ", or with nothing to match on." : "."),
      ...aboutErrors([view]),
    ),
  womansCurve: (rows, sample, options) =>
    matched(
      rows,
      sample,
      aboutMatching(options),
      `The estimate is made in each bin of ${options.binWidth} points of her rating minus his.`,
      ...aboutErrors(rows),
      ...aboutLoss(accountOf(rows)),
    ),
  subgroups: (rows, sample, options) =>
    matched(
      rows,
      sample,
      aboutMatching(accountOf(rows).matching),
      `The estimate is made for mixed games split by ${aboutVariable(options.by, options.edges)}, ` +
        "against one baseline.",
      ...aboutErrors(rows),
      ...aboutLoss(accountOf(rows)),
    ),
  multiverse: (rows, sample) =>
    matched(
      rows,
      sample,
      [`${COMPARED}.`, `The estimate is made under ${rows.length} choices of matching.`],
      ...aboutErrors(rows),
      ...aboutLoss(accountOf(rows)),
    ),
  regress(rows, sample, { outcome }) {
    const terms = rows.filter(({ unit }) => unit === "log-odds").map(({ term }) => term);
    const [{ games, leftOut }] = rows;
    return estimated(
      sample,
      `We fitted ${OUTCOMES[outcome ?? "score"]} to ${gamesInWords(games)}` +
        (leftOut ? ` (leaving out ${formatCount(leftOut)} with a missing term)` : "") +
        `, with the terms ${terms.join(", ")}, and robust (sandwich) standard errors.`,
      ...aboutErrors(rows),
      ...(erasIn(sample).length ? [`The games are not kept apart at ${CHANGE}.`] : []),
    );
  },
};
