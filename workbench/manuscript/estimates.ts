// The results of `regress` and of `womansView`, fresh or stored, in the one form that tables need.
import { InputError } from "../../lib/basics/errors";
import { pValue } from "../../lib/basics/statistics";
import type { Row } from "../figures/figure";

export const HER_EFFECT = "woman's effect";
/** The woman's effect in Elo points, which only `womansView` gives. */
export const IN_ELO = "elo";

export interface Estimate {
  model: string;
  term: string;
  unit: string;
  estimate: number;
  se: number;
  seClustered: number;
  /** Which of those two the interval and p use. */
  errors: string;
  low: number;
  high: number;
  p: number;
  /** For the woman's effect, mixed games. */
  games: number;
}

/** A stored table may have an empty cell for a gap. */
const numberFrom = (value: unknown): number => (typeof value === "number" ? value : NaN);

/** Gives the standard error that the interval uses. */
export const errorOf = ({ errors, se, seClustered }: Estimate): number =>
  errors.startsWith("clustered") ? seClustered : se;

export const hasInterval = ({ errors, low, high }: Estimate): boolean =>
  errors !== "none" && !Number.isNaN(low) && !Number.isNaN(high);

const estimateFrom = (model: string, row: Row): Estimate => ({
  model,
  term: String(row.term),
  unit: String(row.unit ?? ""),
  estimate: numberFrom(row.estimate),
  se: numberFrom(row.se),
  seClustered: numberFrom(row.seClustered),
  errors: String(row.errors),
  low: numberFrom(row.low),
  high: numberFrom(row.high),
  p: numberFrom(row.p),
  games: numberFrom(row.games),
});

function fromView(model: string, view: Row): Estimate[] {
  const unit = view.unit || "points a game";
  const row = { ...view, term: HER_EFFECT, unit, estimate: view.effect };
  const effect = estimateFrom(model, row);
  effect.p = pValue(effect.estimate / errorOf(effect));
  if (!("elo" in view) || unit !== "points a game") return [effect];
  const inElo = {
    ...effect,
    term: IN_ELO,
    unit: "Elo points",
    estimate: numberFrom(view.elo),
    se: NaN,
    seClustered: NaN,
    low: numberFrom(view.eloLow),
    high: numberFrom(view.eloHigh),
  };
  return [effect, inElo];
}

/** Gives the estimates in the rows of one model, and refuses rows that are not one model's. */
export function estimatesOf(model: string, rows: Row[]): Estimate[] {
  const isView = rows.length > 0 && !("term" in rows[0]);
  const needed = [...(isView ? ["effect"] : ["term", "estimate", "p"]), "se", "low", "high"];
  const missing = [...needed, "errors", "games"].filter(
    (name) => !rows.every((row) => name in row),
  );
  if (rows.length === 0 || missing.length > 0) {
    const lack = rows.length ? `lacks ${missing.join(", ")}` : "has no rows";
    throw new InputError(
      `The model "${model}" ${lack}. Give it the result of chess.regress or chess.womansView.`,
    );
  }
  const estimates = rows.flatMap((row) =>
    isView ? fromView(model, row) : estimateFrom(model, row),
  );
  const terms = estimates.map(({ term }) => term);
  const repeated = terms.find((term, at) => terms.indexOf(term) < at);
  if (repeated === undefined) return estimates;
  throw new InputError(
    `The model "${model}" has more than one row for "${repeated}", so it holds several models. ` +
      'Pick one, as in where(rows, { model: "ages", outcome: "score" }).',
  );
}
