// The results of `regress` and of `womansView`, fresh or stored, and an author's own estimates, in
// the one form that tables need.
import { InputError, refuse } from "../../lib/basics/errors";
import { interval, pValue } from "../../lib/basics/statistics";
import { isGap, type Row } from "../figures/figure";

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
  /** For an author's own estimate, which of these were given. Others follow from the error. */
  given?: { interval: boolean; p: boolean };
}

/** A stored table may have an empty cell for a gap. */
const numberFrom = (value: unknown): number => (typeof value === "number" ? value : NaN);

/** Gives the standard error that the interval uses. */
export const errorOf = ({ errors, se, seClustered }: Estimate): number =>
  errors.startsWith("clustered") && !Number.isNaN(seClustered) ? seClustered : se;

export const hasInterval = ({ errors, low, high }: Estimate): boolean =>
  errors !== "none" && !Number.isNaN(low) && !Number.isNaN(high);

const estimateFrom = (model: string, row: Row): Estimate => ({
  model,
  term: String(row.term),
  unit: String(row.unit ?? ""),
  estimate: numberFrom(row.estimate),
  se: numberFrom(row.se),
  seClustered: numberFrom(row.seClustered),
  errors: String(row.errors ?? ""),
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

const OWN = "the result of chess.regress or chess.womansView, or your own { estimate, se }";

/** Gives an author's own estimate, of which nothing is assumed but a normal error. */
function fromOwn(model: string, row: Row): Estimate {
  const name = "estimate" in row || !("effect" in row) ? "estimate" : "effect";
  const hasEnds = "low" in row && "high" in row;
  const missing = [name, ...(hasEnds ? [] : ["se"])].filter((field) => !(field in row));
  if (missing.length > 0)
    throw new InputError(`The model "${model}" lacks ${missing.join(", ")}. Give it ${OWN}.`);
  for (const field of [name, "se", "low", "high", "p", "games"]) {
    const value = row[field];
    const isSigned = [name, "low", "high"].includes(field);
    if (!isGap(value) && !(Number.isFinite(value) && (isSigned || (value as number) >= 0)))
      refuse(
        `The ${field} of the model "${model}"`,
        value,
        `a number${isSigned ? "" : " from 0 up"}`,
      );
  }
  const text = (field: string): unknown => (isGap(row[field]) ? "" : row[field]);
  const words = { term: text("term") || name, unit: text("unit"), errors: text("errors") };
  const own = estimateFrom(model, { ...row, ...words, estimate: row[name] });
  if (own.low > own.high)
    refuse(`The low of the model "${model}"`, own.low, `at most its high, ${own.high}`);
  const given = { interval: !Number.isNaN(own.low + own.high), p: !Number.isNaN(own.p) };
  return {
    ...own,
    ...(!given.interval && interval(own.estimate, errorOf(own))),
    p: given.p ? own.p : pValue(own.estimate / errorOf(own)),
    given,
  };
}

/** Our estimators give all of these. */
const OURS = ["se", "low", "high", "errors", "games"];

function fromRow(model: string, row: Row): Estimate | Estimate[] {
  const has = (...fields: string[]): boolean => fields.every((field) => field in row);
  if (has(...OURS, "term", "estimate", "p")) return estimateFrom(model, row);
  return has(...OURS, "effect") && !has("term") ? fromView(model, row) : fromOwn(model, row);
}

/** Gives the estimates in the rows of one model, and refuses rows that are not one model's. */
export function estimatesOf(model: string, rows: Row[]): Estimate[] {
  if (rows.length === 0) throw new InputError(`The model "${model}" has no rows. Give it ${OWN}.`);
  const estimates = rows.flatMap((row) => fromRow(model, row));
  const terms = estimates.map(({ term }) => term);
  const repeated = terms.find((term, at) => terms.indexOf(term) < at);
  if (repeated === undefined) return estimates;
  throw new InputError(
    `The model "${model}" has more than one row for "${repeated}", so it holds several models. ` +
      'Pick one, as in where(rows, { model: "ages", outcome: "score" }).',
  );
}
