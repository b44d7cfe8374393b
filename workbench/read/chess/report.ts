import { gamesByPair } from "../../../lib/chess/counts";
import { gamesIn, hasAges, type Sample } from "../../../lib/chess/games";
import { erasIn } from "../../../lib/chess/reanalysis/eras";
import { total } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import type { Collector } from "./collector";
import { aboutEvents } from "./events";
import type { PlayerLists } from "./players";
import { MISSING, WOMAN } from "../formats/values";

/** Every game read is either counted or dropped for a reason. */
export interface Report {
  read: number;
  counted: number;
  dropped: Record<string, number>;
  /** Of those dropped, how many look rapid, blitz or online, and how many another table has. */
  fast: number;
  repeated: number;
  /** Whether the games count although classicalOnly is set, because all look fast. */
  allAreFast: boolean;
  notes: string[];
  warnings: string[];
}

function aboutPlayers({ players, disputed, withoutId }: PlayerLists): string[] {
  let women = 0;
  let undated = 0;
  for (const { sex, birthYear } of players.values()) {
    women += Number(sex === WOMAN);
    undated += Number(birthYear === MISSING);
  }
  return counted([
    [players.size, "Players listed"],
    [women, "Women among them"],
    [undated, "Players with no birth year"],
    [disputed.sex.size, "Players whose sex is unknown, because the lists disagree"],
    [disputed.birthYear.size, "Players whose birth year is unknown, because the lists disagree"],
    [withoutId, "Rows of the lists left out for having no id"],
  ]);
}

const counted = (facts: [number, string][]): string[] =>
  facts.filter(([count]) => count > 0).map(([count, text]) => `${text}: ${formatCount(count)}.`);

function lacking(
  columns: { white: ArrayLike<number>; black: ArrayLike<number> } | undefined,
): number {
  let games = 0;
  for (let game = 0; columns && game < columns.white.length; game++) {
    if (!columns.white[game] || !columns.black[game]) games++;
  }
  return games;
}

export function makeReport(
  sample: Sample,
  games: Collector,
  lists: PlayerLists,
  warnings: string[],
): Report {
  const { "?": unknown, ...pairs } = gamesByPair(sample);
  const kept = unknown + total(Object.values(pairs));
  const { classicalOnly, holdsFast: allAreFast, repeated } = games;
  const signs = [...games.fast].sort();
  const fast = classicalOnly && !allAreFast ? signs : [];
  const reasons = [
    ["a rating is missing", games.noRating],
    ["no result, or a forfeit", games.noResult],
    ...games.dropped,
    ...fast.map(([sign, count]) => [`rapid, blitz or online, by the ${sign}`, count] as const),
    ["a repeat of a game in another table", repeated],
  ] as const;
  const dropped = Object.fromEntries(reasons.filter(([, count]) => count > 0));
  const ageless = Array.isArray(sample)
    ? total(sample.filter((row) => !hasAges(row)).map(gamesIn))
    : lacking(sample.ages);
  const notes = [
    fast.length
      ? "To count games of every speed, set classicalOnly to false (--no-classical-only)."
      : "",
    allAreFast
      ? "All these games look rapid, blitz or online, so none was dropped for its speed."
      : "",
    ...counted([
      [unknown, 'Counted with a player of unknown sex (the pair "?", in no pairing)'],
      [ageless, "Counted with a player of unknown age"],
      [Array.isArray(sample) ? 0 : lacking(sample.ids), "Counted with a player who has no id"],
      ...(Array.isArray(sample) ? [] : aboutEvents(sample, games.events)),
      ...(classicalOnly ? [] : signs).map(([sign, count]): [number, string] => [
        count,
        `Not dropped, though rapid, blitz or online by the ${sign}`,
      ]),
      ...[...games.remarks].map(([text, count]): [number, string] => [count, text]),
    ]),
    ...games.accounts,
    ...games.notes,
    [...aboutPlayers(lists), ...lists.accounts].join(" "),
  ].filter(Boolean);
  const absent = Object.entries(pairs).filter(([, count]) => count === 0);
  if (kept === 0) warnings.push("No game could be counted, so there is nothing to analyse.");
  else if (unknown === kept) {
    warnings.push(
      "No game has both players' sexes, so the pairings will be gaps. A table needs a pair column " +
        "(or whiteSex and blackSex); PGN needs FIDE ids and a player list.",
    );
  } else if (absent.length) {
    warnings.push(
      `There are no ${absent.map(([pair]) => pair).join(" or ")} games, so their curves will be gaps.`,
    );
  }
  const eras = erasIn(sample);
  if (eras.includes("before") && eras.includes("after")) {
    warnings.push(
      "These games reach across March 2024, when FIDE compressed the ratings under 2000. The woman's " +
        "view keeps the sides apart where dates tell them. Score curves, regressions and counts " +
        "without years pool them: for those, select one side.",
    );
  }
  return {
    read: kept + total(Object.values(dropped)),
    counted: kept,
    dropped,
    fast: total(fast.map(([, count]) => count)),
    repeated,
    allAreFast,
    notes,
    warnings,
  };
}

export function reportLines({ read, counted, dropped, notes }: Report): string[] {
  const [all, kept, lost] = [read, counted, read - counted].map(formatCount);
  return [
    `Games read: ${all}. Counted: ${kept}. Dropped: ${lost}.`,
    ...Object.entries(dropped).map(
      ([reason, count]) => `Dropped (${reason}): ${formatCount(count)}.`,
    ),
    ...notes,
  ];
}
