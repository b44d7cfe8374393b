// Numbers, texts and estimates for the sentences of a paper.
import { checkAwaited, InputError, refuse } from "../../lib/basics/errors";
import { checkOptions, warn } from "../../lib/basics/options";
import { holdsLabels } from "../figures/numbers";
import { intervalsIn } from "../manuscript/intervals";
import { latexValues } from "../manuscript/latex-values";
import { isTable, rowsOf } from "./frame";
import { host } from "./host";
import { originOfTable, sentencesOf } from "./origins";
import { plainRow } from "./plain";
import { checkName } from "./save";
import { roundedToInterval, wordsOrGap } from "./say";

/** What the JSON file holds for a name. A gap is null. */
interface Value {
  value?: number | string | null;
  text: string | null;
  estimate?: Value;
  low?: Value;
  high?: Value;
  interval?: Value;
}

const PARTS = ["estimate", "low", "high", "interval"] as const;

function simpleValue(name: string, value: number | string | null): Value {
  const isLabel = Number.isInteger(value) && holdsLabels([{ [name]: value }], name);
  const text = isLabel ? String(value).replace("-", "−") : wordsOrGap(value);
  return { value: text === null ? null : value, text };
}

function onlyRow(name: string, given: object): Record<string, unknown> {
  if (!isTable(given)) return { ...plainRow(given) };
  const rows = rowsOf(given);
  if (rows.length === 1) return rows[0];
  throw new InputError(
    `The value "${name}" has ${rows.length} rows, and an estimate is one. Pick it, as in where(fit, { term: "woman" }).`,
  );
}

/** Gives the estimate of a row and the ends of its interval, by the rule that tables follow. */
function numbersOf(name: string, row: Record<string, unknown>): number[] {
  const fields = Object.keys(row);
  const [field] = [...intervalsIn(fields)].find(([, [low]]) => low === "low") ?? [];
  if (!field) {
    throw new InputError(
      `The value "${name}" has ${fields.join(", ") || "no fields"}, which does not tell an estimate and its interval. ` +
        "Give one number, or name the three, as in { estimate: row.elo, low: row.eloLow, high: row.eloHigh }.",
    );
  }
  const [estimate, low, high] = [field, "low", "high"].map((key) => {
    const number = row[key] ?? NaN;
    return typeof number === "number" ? number : refuse(`${name}.${key}`, number, "a number");
  });
  if (low > high) refuse(`${name}.low`, low, `at most its high, ${high}`);
  if (field !== "estimate" && (estimate < low || estimate > high)) {
    throw new InputError(
      `In the value "${name}", ${field} lies outside low and high, so they may belong to another field. ` +
        "Name the three, as in { estimate, low, high }.",
    );
  }
  return [estimate, low, high];
}

function estimateValue(name: string, given: object): Value {
  const numbers = numbersOf(name, onlyRow(name, given));
  const rounded = roundedToInterval(numbers[0], numbers[1], numbers[2]);
  const [estimate, low, high] = numbers.map((value, at) =>
    rounded ? { value, text: rounded.numbers[at] } : simpleValue("", value),
  );
  const interval = { text: rounded?.interval ?? null };
  return { text: rounded?.phrase ?? null, estimate, low, high, interval };
}

function valueOf(name: string, given: unknown): Value {
  if (!/^[\p{L}\p{N}_-]+$/u.test(name))
    refuse("The name of a value", name, "made of letters, digits, _ and -");
  checkAwaited(`The value "${name}"`, given);
  if (given === undefined || given === null) return simpleValue(name, null);
  if (typeof given === "number" || typeof given === "string") return simpleValue(name, given);
  if (typeof given === "object") return estimateValue(name, given);
  refuse(`The value "${name}"`, String(given), "a number, a text or an estimate");
}

/** Gives each name that LaTeX can ask for, with its text. */
const textsOf = (name: string, value: Value): [string, string | null][] => [
  [name, value.text],
  ...PARTS.flatMap((part) => (value[part] ? textsOf(`${name}.${part}`, value[part]) : [])),
];

/**
 * Saves numbers, texts and estimates under out/values, for the sentences of a paper. After one
 * `\input`, `\result{games}` prints a value in LaTeX as `say` would. An estimate is one row with a
 * 95% interval from `low` to `high`: `\result{effect}` is its whole phrase, and `effect.estimate`,
 * `effect.low`, `effect.high` and `effect.interval` are its parts. A JSON file has the same texts,
 * and the full precision.
 * @example
 * const effect = chess.womansView(sample);
 * saveValues({ games: effect.games, effect, source: originOf(sample) });
 */
export function saveValues(
  values: Record<string, number | string | object | null | undefined>,
  options: {
    /**
     * Names the files. A second call in a notebook needs a name of its own.
     * @defaultValue "values"
     */
    name?: string;
  } = {},
): void {
  checkAwaited("The values", values);
  checkOptions("saveValues", options, { name: "any" });
  const name = checkName(options.name ?? "values");
  const isNamed = values && typeof values === "object" && !isTable(values);
  const given = isNamed ? Object.entries(plainRow(values)) : [];
  if (given.length === 0)
    throw new InputError("saveValues takes values by name, as in saveValues({ games, effect }).");
  const capitals = given.map(([key]) => key.toUpperCase());
  const twin = given.find((_, at) => capitals.indexOf(capitals[at]) < at);
  if (twin) {
    throw new InputError(
      `The name "${twin[0]}" differs from another only in its capitals, which a title in LaTeX may lose. Rename one.`,
    );
  }
  const saved = given.map(([key, value]) => [key, valueOf(key, value)] as const);
  const texts = saved.flatMap(([key, value]) => textsOf(key, value));
  const gaps = texts.filter(([, text]) => text === null).map(([key]) => key);
  if (gaps.length > 0) {
    warn(
      `With these parameters and data there is no value for ${gaps.join(", ")}. LaTeX stops where a paper uses one.`,
    );
  }
  const origins = [values, ...given.map(([, value]) => value)].flatMap(
    (value) => originOfTable(value) ?? [],
  );
  const files = {
    "values/*.tex": latexValues(texts),
    "values/*.json": `${JSON.stringify(Object.fromEntries(saved), null, 2)}\n`,
  };
  host.saveTexts(name, files, undefined, sentencesOf(origins));
}
