// Models side by side: a column for each model, and two rows for each term.
import { checkChoice, InputError, refuse, unknownName } from "../../lib/basics/errors";
import { groupBy } from "../../lib/basics/lists";
import { checkOptions, type Choice } from "../../lib/basics/options";
import { isGap, oneLine, type Row } from "../figures/figure";
import { formatColumn } from "../figures/numbers";
import { errorOf, type Estimate, estimatesOf, hasInterval, HER_EFFECT, IN_ELO } from "./estimates";
import { decimalsOfMargins, decimalsToShow } from "./intervals";
import { type Column, type Printed, typeset } from "./printed";
import { chosenFrom, decimalsAsked, entriesIn, type TableOptions } from "./table";

type Entry = string | number | boolean;

export interface ModelOptions extends Pick<TableOptions, "title" | "note" | "digits" | "wide"> {
  /**
   * The terms to print, in order: a list, or each with its label. `chess.womansView` has "woman's
   * effect" and, if you choose it, "elo".
   * @defaultValue all but "elo"
   */
  terms?: Record<string, string> | Map<string, string> | readonly string[];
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
   * More rows, each with entries by model, as `{ Ages: { All: false, 2019: true } }`, or with a list
   * in the models' order. If a model's name is a whole number, a list needs the models in a Map.
   * @defaultValue none
   */
  rows?: Record<string, readonly Entry[] | Record<string, Entry>>;
}

/** The columns of a table of models. */
export interface Models {
  results: { model: string; rows: Row[] }[];
  /** Whether they are known to stand in the order in which the author wrote them. */
  isInOrder: boolean;
  /** The words for each one's sample, if these differ. */
  samples?: string[];
}

const LABELS = new Map([
  ["estimate", "Estimate"],
  ["effect", "Effect"],
  ["constant", "Constant"],
  [HER_EFFECT, "Woman's effect"],
  [IN_ELO, "In Elo points"],
]);
const UNSTATED = "not stated";
const STAR_LEVELS = [0.05, 0.01, 0.001];

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];
const isInElo = ({ unit }: Estimate): boolean => unit === "Elo points";
const isOfMixedGames = (each: Estimate): boolean => each.term === HER_EFFECT || isInElo(each);

/** Gives the entries of one of the author's own rows, in the order of the models. */
function entriesOf(label: string, given: unknown, models: string[], isInOrder: boolean): unknown[] {
  const wanted = `a list with an entry for each of the ${models.length} models, or entries by model`;
  const fits = Array.isArray(given) ? given.length === models.length : typeof given === "object";
  if (!given || !fits) refuse(`The row "${label}"`, given, wanted);
  if (Array.isArray(given)) {
    if (isInOrder) return given;
    const byName = models.map((model) => `${JSON.stringify(model)}: …`).join(", ");
    throw new InputError(
      `The row "${label}" is a list, but the models' order is lost: JavaScript puts names that ` +
        `are whole numbers first. Give its entries by model, as { ${byName} }, or give the ` +
        "models in order, as new Map([[name, result], …]).",
    );
  }
  const byModel = new Map(entriesIn(given));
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

const modelsOf = (estimates: Estimate[]): string =>
  distinct(estimates.map(({ model }) => model)).join(", ");

/** Says what the estimates are measured in, and names the models where they differ. */
function unitsNote(estimates: Estimate[], herLabel: string): string[] {
  const kinds = groupBy(
    estimates.filter((each) => !isInElo(each)),
    ({ term }) => (term === HER_EFFECT ? herLabel : "Coefficients"),
  );
  return [...kinds].flatMap(([kind, ofKind]) => {
    const byUnit = groupBy(ofKind, ({ unit }) => unit);
    const units = [...byUnit]
      .filter(([unit]) => unit)
      .map(([unit, own]) => (byUnit.size > 1 ? `${unit} in ${modelsOf(own)}` : unit));
    return units.length ? `${kind}: ${units.join("; ")}.` : [];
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
  private readonly samples?: string[];
  private readonly options: ModelOptions;

  constructor({ results, isInOrder, samples }: Models, options: ModelOptions) {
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
    this.samples = samples;
    this.models = results.map(({ model }) => model);
    this.estimates = results.flatMap(({ model, rows }) => estimatesOf(model, rows));
    const termsOf = (estimates: Estimate[]): string[] =>
      distinct(estimates.map(({ term }) => term));
    const usual = termsOf(this.estimates.filter((each) => !isInElo(each))).sort(
      (a, b) => Number(a === HER_EFFECT) - Number(b === HER_EFFECT),
    );
    const chosen = chosenFrom(options.terms ?? usual, "term", termsOf(this.estimates));
    this.labels = new Map(
      [...chosen].map(([term, label]) => [term, label ?? LABELS.get(term) ?? term]),
    );
    this.ownRows = entriesIn(options.rows ?? {}).map(([label, given]) => {
      if (Object.hasOwn(this.estimates[0], label)) {
        throw new InputError(`The CSV has a column "${label}" already. Give that row a new label.`);
      }
      return [label, entriesOf(label, given, this.models, isInOrder)];
    });
    this.rows = this.shown().map((each) => {
      const at = this.models.indexOf(each.model);
      const own = this.ownRows.map(([label, entries]) => [label, entries[at]]);
      const fields = Object.entries(each).filter(([name]) => name !== "given");
      return Object.fromEntries([...fields, ...own]);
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
    // No error may read as 0, nor may an estimate that is told apart from 0.
    const telling = own.filter(hasInterval).flatMap((each) => {
      const isApart = each.p < STAR_LEVELS[0] || each.low * each.high > 0;
      return [margins[alike.indexOf(each)], isApart ? each.estimate : 0];
    });
    const decimals = decimalsToShow(telling, asked ?? decimalsOfMargins(margins) ?? 3);
    const style = { decimals, separated: true };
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

  /** Gives the rows under the rule: the author's own, samples, numbers of games and kinds of errors. */
  private foot(): string[][] {
    const byModel = [...groupBy(this.estimates, ({ model }) => model).values()];
    const games = byModel.map((own) => own.find((each) => !isOfMixedGames(each))?.games);
    const mixed = byModel.map((own) => own.find(isOfMixedGames)?.games);
    const errors = byModel.map((own) => {
      const kinds = distinct(own.filter(hasInterval).map((each) => each.errors));
      return kinds.map((kind) => kind || UNSTATED).join(" or ") || "none";
    });
    const isTaken = this.ownRows.some(([label]) => label === "Sample");
    const sampleLabel = isTaken ? "Sample as recorded" : "Sample";
    const hasGames = !games.every(isGap);
    const hasMixed =
      !mixed.every(isGap) && (this.shown().some(isOfMixedGames) || games.includes(undefined));
    return [
      ...this.ownRows.map(([label, entries]) => [label, ...footCells(entries)]),
      ...(this.samples ? [[sampleLabel, ...this.samples]] : []),
      ...(hasGames ? [["Games", ...footCells(games, true)]] : []),
      ...(hasMixed ? [["Mixed games", ...footCells(mixed, true)]] : []),
      ...(errors.every((kind) => kind === UNSTATED) ? [] : [["Errors", ...errors]]),
    ];
  }

  /** Gives the sentences that tell a reader what the cells hold. */
  private notes(): unknown[] {
    const shown = this.shown();
    const sure = shown.filter(hasInterval);
    const { stars } = this.options;
    const bracketed = sure.filter((each) => this.showsInterval(each));
    const asGiven = bracketed.filter(({ given }) => given?.interval);
    const unsure = shown.filter((each) => !hasInterval(each));
    const about = (estimates: Estimate[], words: string): string | false =>
      estimates.length > 0 && `In ${modelsOf(estimates)}, ${words}.`;
    return [
      ...unitsNote(shown, this.labels.get(HER_EFFECT)!),
      sure.length > bracketed.length && "Standard errors are in parentheses.",
      bracketed.length > 0 &&
        `${asGiven.length ? "Intervals" : "95% intervals"} are in square brackets.`,
      asGiven.length > 0 &&
        about(
          bracketed.filter(({ given }) => !given),
          "they are 95% intervals",
        ),
      about(
        bracketed.filter(({ given }) => given && !given.interval),
        "they reach 1.96 standard errors each way",
      ),
      sure.some(({ errors }) => errors === "plain") && "Plain errors take games as independent.",
      unsure.length > 0 &&
        (unsure.some(({ given }) => given)
          ? "(–): there is no error or interval."
          : "(–): too few players or games for an error or an interval."),
      stars && "* p < .05, ** p < .01, *** p < .001.",
      stars &&
        about(
          sure.filter(({ given, p }) => given && !given.p && !Number.isNaN(p)),
          "p is from the estimate and its error, by the normal approximation",
        ),
      stars &&
        about(
          sure.filter(({ p }) => Number.isNaN(p)),
          "p is not known, so there are no stars",
        ),
    ];
  }
}
