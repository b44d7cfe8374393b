// Models side by side: a column for each model, and two rows for each term.
import { checkChoice, InputError, refuse, unknownName } from "../../lib/basics/errors";
import { groupBy } from "../../lib/basics/lists";
import { checkOptions, type Choice } from "../../lib/basics/options";
import { isGap, oneLine, type Row } from "../figures/figure";
import { formatColumn } from "../figures/numbers";
import { errorOf, type Estimate, estimatesOf, hasInterval, HER_EFFECT, IN_ELO } from "./estimates";
import { decimalsOfMargins } from "./intervals";
import { type Column, type Printed, typeset } from "./printed";
import { chosenFrom, decimalsAsked, type TableOptions } from "./table";

type Entry = string | number | boolean;

export interface ModelOptions extends Pick<TableOptions, "title" | "note" | "digits" | "wide"> {
  /**
   * The terms to print, in order: a list, or each with its label. `chess.womansView` has "woman's
   * effect" and, if you choose it, "elo".
   * @defaultValue all but "elo"
   */
  terms?: Record<string, string> | readonly string[];
  /**
   * What stands under each estimate: "se", the error that its interval uses, or its 95% "interval".
   * @defaultValue "se"
   */
  beneath?: Choice<"se" | "interval">;
  /**
   * Marks p under .05, .01 and .001 with one, two and three stars. A term with no interval gets
   * none.
   * @defaultValue false
   */
  stars?: boolean;
  /**
   * More rows, each with an entry for every model or entries by model: `{ Ages: [false, true] }`.
   * @defaultValue none
   */
  rows?: Record<string, readonly Entry[] | Record<string, Entry>>;
}

const LABELS = new Map([
  ["constant", "Constant"],
  [HER_EFFECT, "Woman's effect"],
  [IN_ELO, "In Elo points"],
]);
const STAR_LEVELS = [0.05, 0.01, 0.001];

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];
const isInElo = ({ unit }: Estimate): boolean => unit === "Elo points";
const isOfMixedGames = (each: Estimate): boolean => each.term === HER_EFFECT || isInElo(each);

/** Gives the entries of one of the author's own rows, in the order of the models. */
function entriesOf(label: string, given: unknown, models: string[]): unknown[] {
  const wanted = `a list with an entry for each of the ${models.length} models, or entries by model`;
  const fits = Array.isArray(given) ? given.length === models.length : typeof given === "object";
  if (!given || !fits) refuse(`The row "${label}"`, given, wanted);
  if (Array.isArray(given)) return given;
  const byModel = new Map(Object.entries(given));
  for (const model of byModel.keys()) {
    if (!models.includes(model)) unknownName("model", model, models, `the row "${label}"`);
  }
  return models.map((model) => byModel.get(model));
}

/** Gives the cells of a row under the rule, where true is "yes" and a gap is blank. */
function footCells(entries: unknown[], separated?: boolean): string[] {
  return formatColumn(entries, { separated }).map((text, at) => {
    const entry = entries[at];
    if (typeof entry === "boolean") return entry ? "yes" : "no";
    if (isGap(entry)) return "";
    return typeof entry === "number" ? typeset(text) : text;
  });
}

/** Says what the estimates are measured in, and names the models where they differ. */
function unitsNote(estimates: Estimate[], herLabel: string): string[] {
  const known = estimates.filter((each) => each.unit && !isInElo(each));
  const kinds = groupBy(known, ({ term }) => (term === HER_EFFECT ? herLabel : "Coefficients"));
  return [...kinds].map(([kind, ofKind]) => {
    const units = [...groupBy(ofKind, ({ unit }) => unit)].map(([unit, own], _, all) =>
      all.length > 1 ? `${unit} in ${distinct(own.map(({ model }) => model)).join(", ")}` : unit,
    );
    return `${kind}: ${units.join("; ")}.`;
  });
}

/** What `modelTable` gives, for `show` and `save`. */
export class ModelTable {
  /** A row for each model and printed term, at full precision, as the CSV has them. */
  readonly rows: Row[];
  private readonly models: string[];
  private readonly estimates: Estimate[];
  private readonly labels: Map<string, string>;
  private readonly ownRows: [label: string, entries: unknown[]][];
  private readonly options: ModelOptions;

  constructor(results: [model: string, rows: Row[]][], options: ModelOptions) {
    checkOptions("modelTable", options, {
      terms: "any",
      beneath: "text",
      stars: "true or false",
      rows: "an object",
      title: "text",
      note: "text",
      digits: "any",
      wide: "true or false",
    });
    checkChoice("beneath", options.beneath ?? "se", ["se", "interval"]);
    this.options = { ...options };
    this.models = results.map(([model]) => model);
    this.estimates = results.flatMap(([model, rows]) => estimatesOf(model, rows));
    const termsOf = (estimates: Estimate[]): string[] =>
      distinct(estimates.map(({ term }) => term));
    const usual = termsOf(this.estimates.filter((each) => !isInElo(each))).sort(
      (a, b) => Number(a === HER_EFFECT) - Number(b === HER_EFFECT),
    );
    const chosen = chosenFrom(options.terms ?? usual, "term", termsOf(this.estimates));
    this.labels = new Map(
      [...chosen].map(([term, label]) => [term, label ?? LABELS.get(term) ?? term]),
    );
    this.ownRows = Object.entries(options.rows ?? {}).map(([label, given]) => {
      if (Object.hasOwn(this.estimates[0], label)) {
        throw new InputError(`The CSV has a column "${label}" already. Give that row a new label.`);
      }
      return [label, entriesOf(label, given, this.models)];
    });
    this.rows = this.shown().map((each) => {
      const at = this.models.indexOf(each.model);
      const own = this.ownRows.map(([label, entries]) => [label, entries[at]]);
      return { ...each, ...Object.fromEntries(own) };
    });
  }

  /** Gives the table as text. These options outrank its own, but a note is added to its own. */
  printed(given: TableOptions): Printed {
    if (given.columns ?? given.interval) {
      throw new InputError(
        "A table of models takes no columns or interval. Give modelTable the models to print, " +
          'with terms and beneath: "interval" among its options.',
      );
    }
    const { title, note, wide, digits } = this.options;
    const terms = [...this.labels.keys()];
    const asked = decimalsAsked(given.digits ?? digits, "term", terms);
    const body = terms.flatMap((term) => this.rowsOfTerm(term, asked(term)));
    const lines = [...body, ...this.foot()];
    const columns = ["", ...this.models].map((header, at): Column => {
      return { header, align: at ? "center" : "left", cells: lines.map((line) => line[at]) };
    });
    return {
      title: oneLine(given.title ?? title),
      note: oneLine(note, given.note, ...this.notes()),
      columns,
      wide: given.wide ?? wide,
      footFrom: body.length,
    };
  }

  private shown(): Estimate[] {
    return this.estimates.filter(({ term }) => this.labels.has(term));
  }

  /** An effect in Elo points has an interval, but no standard error. */
  private showsInterval(estimate: Estimate): boolean {
    return this.options.beneath === "interval" || Number.isNaN(errorOf(estimate));
  }

  /** Gives a term's row of estimates, and the row of errors or intervals under it. */
  private rowsOfTerm(term: string, asked?: number): string[][] {
    const own = this.estimates.filter((each) => each.term === term);
    // All terms share their decimals, but for Elo points, which are a thousand times as large.
    const alike = this.shown().filter((each) => isInElo(each) === isInElo(own[0]));
    const margins = alike.map((each) =>
      this.showsInterval(each) ? (each.high - each.low) / 2 : errorOf(each),
    );
    const style = { decimals: asked ?? decimalsOfMargins(margins) ?? 3, separated: true };
    const text = (value: number): string => typeset(formatColumn([value], style)[0]);
    const cells = this.models.map((model) => {
      const found = own.find((each) => each.model === model);
      if (!found) return ["", ""];
      if (!hasInterval(found)) return [text(found.estimate), "(–)"];
      const stars = STAR_LEVELS.filter((level) => this.options.stars && found.p < level);
      const beneath = this.showsInterval(found)
        ? `[${text(found.low)}, ${text(found.high)}]`
        : `(${text(errorOf(found))})`;
      return [text(found.estimate) + "*".repeat(stars.length), beneath];
    });
    return [
      [this.labels.get(term)!, ...cells.map(([estimate]) => estimate)],
      ["", ...cells.map(([, beneath]) => beneath)],
    ];
  }

  /** Gives the rows under the rule: the author's own, the numbers of games and the kind of errors. */
  private foot(): string[][] {
    const byModel = [...groupBy(this.estimates, ({ model }) => model).values()];
    const games = byModel.map((own) => own.find((each) => !isOfMixedGames(each))?.games);
    const mixed = byModel.map((own) => own.find(isOfMixedGames)?.games);
    const errors = byModel.map((own) => {
      const kinds = distinct(own.filter(hasInterval).map((each) => each.errors));
      return kinds.join(" or ") || "none";
    });
    const hasGames = games.some((count) => count !== undefined);
    const hasMixed = this.shown().some(isOfMixedGames) || games.includes(undefined);
    return [
      ...this.ownRows.map(([label, entries]) => [label, ...footCells(entries)]),
      ...(hasGames ? [["Games", ...footCells(games, true)]] : []),
      ...(hasMixed ? [["Mixed games", ...footCells(mixed, true)]] : []),
      ["Errors", ...errors],
    ];
  }

  /** Gives the sentences that tell a reader what the cells hold. */
  private notes(): unknown[] {
    const shown = this.shown();
    const sure = shown.filter(hasInterval);
    return [
      ...unitsNote(shown, this.labels.get(HER_EFFECT)!),
      sure.some((each) => !this.showsInterval(each)) && "Standard errors are in parentheses.",
      sure.some((each) => this.showsInterval(each)) && "95% intervals are in square brackets.",
      sure.some(({ errors }) => errors === "plain") && "Plain errors take games as independent.",
      sure.length < shown.length && "(–): too few players or games for an error or an interval.",
      this.options.stars && "* p < .05, ** p < .01, *** p < .001.",
    ];
  }
}
