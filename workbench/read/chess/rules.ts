// Whether a game was played, and is standard and classical chess. PGN and tables share these rules.
import type { Collector } from "./collector";
import { simplify } from "../formats/table";
import { type Setting, speedOf } from "./speed";

/** What a game's tags, or its row, say about how it was played. Each is empty if nothing is said. */
export interface Circumstances extends Setting {
  variant: string;
  fen: string;
  termination: string;
  hasMoves: boolean;
  /** The comments of a game that has no moves. */
  comment: string;
}

const NORMAL_START = /^\s*rnbqkbnr\/p{8}\/8\/8\/8\/8\/P{8}\/RNBQKBNR w KQkq -/;

const STANDARD = /^(standard|normal|classical)?(chess)?$/;

const isStandard = ({ variant, fen }: Circumstances): boolean =>
  (!variant || STANDARD.test(simplify(variant.normalize("NFKC")))) &&
  (!fen || NORMAL_START.test(fen));

/** A forfeit on time is a loss on the clock, in a game that was played. */
const saysForfeit = (text: string): boolean =>
  /unplayed|forfeit/i.test(text) && !/time/i.test(text);

/** A game that was abandoned after some moves was played too. */
function isPlayed({ termination, hasMoves, comment }: Circumstances): boolean {
  if (hasMoves) return !termination || !saysForfeit(termination);
  return ![termination, comment].some((text) => saysForfeit(text) || /default|abandon/i.test(text));
}

/** Whether a game is to be counted. If not, it is reported under its reason. */
export function isAdmitted(game: Circumstances, games: Collector): boolean {
  if (!isStandard(game)) games.drop("not standard chess");
  else if (!isPlayed(game)) games.noResult++;
  else {
    const { sign, isTold } = speedOf(game);
    games.speedIsTold ||= isTold;
    return games.admits(sign);
  }
  return false;
}
