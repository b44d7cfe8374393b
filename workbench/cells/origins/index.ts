// How an origin gets into a sentence, a note and a record.
import { checkAwaited, InputError } from "../../../lib/basics/errors";
import type { Sample } from "../../../lib/chess/games";
import { checkAnyModel } from "../../../lib/petrie/checks";
import type { AnyModel } from "../../../lib/petrie/roster";
import { type Rule, wordsOfRule } from "../../../lib/petrie/rules";
import { sentence } from "../../figures/caption";
import { type Figure, oneLine } from "../../figures/figure";
import { ModelTable } from "../../manuscript/models";
import type { Paths } from "../host";
import { plain } from "../plain";
import { originOfSample } from "./games";
import { recall } from "./memory";
import { originOfModel } from "./models";
import { type Origin, UNKNOWN } from "./origin";
import { ofPart } from "./parts";
import { sentencesIn, sharedMark } from "./shared";

export interface SampleOption {
  /**
   * The sample, model or result that rows came from, if you built them anew, as with `map`.
   * Or text for a caption, as in "62,453 mixed games".
   * @defaultValue the table's own
   */
  sample?: string | object;
}

/** A table's own origin. Counts may have been filtered since they got theirs. */
export function originOfTable(table: unknown, otherwise?: Origin): Origin | undefined {
  const origin = recall(table, otherwise);
  if (!origin?.held) return origin;
  const sample = plain(table) as Sample;
  const now = originOfSample(sample);
  // Counts that have lost their columns of results can tell only how many rows are left.
  const isLost = Array.isArray(sample) && Number.isNaN(now.held!.games);
  return isLost ? ofPart({ ...origin, held: undefined }, sample.length) : now;
}

/** Gives the origin of a sample, a model, a rule or a result, and refuses anything else. */
export function originIn(given: unknown, name: string): Origin {
  checkAwaited(name, given);
  if (typeof given === "function") {
    const rule = wordsOfRule(given as Rule);
    return { ...UNKNOWN, rule, data: [`Who may speak was set by ${rule}.`] };
  }
  if (given instanceof ModelTable) return originOfTable(given.rows) ?? UNKNOWN;
  const origin = originOfTable(given);
  if (origin) return origin;
  const thing = Object(plain(given));
  if ("groups" in thing || "roster" in thing) {
    checkAnyModel(thing);
    return originOfModel(thing as AnyModel);
  }
  const isCounts = Array.isArray(thing) && thing.every((row) => "wins" in Object(row));
  if (isCounts || "outcome" in thing) return originOfSample(thing);
  throw new InputError(
    `${name} does not say where it came from. Give a sample, a model, a rule, or rows that ` +
      "chess or petrie gave. Rows that are built anew, as with map, do not know their origin.",
  );
}

const phrasesOf = ({ source, steps, defaults = [], rule }: Origin): string[] =>
  [source, ...steps, ...defaults, rule ?? ""].filter(Boolean);

/** Gives the sentences of these origins, each once, with the data before the methods. */
export function sentencesOf(origins: Origin[]): string[] {
  const { data, method } = sentencesIn(origins);
  return [...data, ...method];
}

function nameOf(paths: Paths): string {
  const names = [paths].flat().map((path) => {
    if (path.startsWith("outnumbered:twic")) return "The Week in Chess";
    if (path.startsWith("outnumbered:congress")) return "US Congress committees";
    if (path === "outnumbered:made-up/made-up-ratings.csv") return "Made-up (simulated) players";
    if (path.startsWith("outnumbered:made-up")) return "Made-up (simulated) games";
    return path.split(/[\\/]/).filter(Boolean).at(-1);
  });
  const distinct = [...new Set(names)];
  return (
    distinct.slice(0, 3).join(", ") +
    (distinct.length > 3 ? ` and ${distinct.length - 3} more` : "")
  );
}

/**
 * Gives what to call a sample, a model, a rule, a result or the data at some paths, in a sentence.
 * @example say`We use: ${originOf(sample)}.`;
 */
export function originOf(thing: Paths | object): string {
  const isPaths = [thing].flat().every((path) => typeof path === "string");
  if (isPaths && !recall(thing)) return nameOf(thing as Paths);
  return phrasesOf(originIn(thing, "What was given to originOf")).join("; ") || "the author's data";
}

/** A file's name keeps its case. */
const capitalised = (text: string): string =>
  text.replace(/^a(?= model )|^f(?=rom |or )|^[a-z](?=[a-z]*[ :][^.;]*(;|$)|[a-z]*:)/, (letter) =>
    letter.toUpperCase(),
  );

type Labels = Pick<Figure, "sample" | "simulated" | "origin"> & { note?: string };

/**
 * Gives the labels of a figure or table: the author's, completed with what its tables say of
 * themselves. `sample` speaks only for tables that do not know their source.
 */
export function labelsFor(
  layers: { table: unknown; source?: string }[],
  options: SampleOption & Pick<Labels, "note" | "simulated">,
): Labels {
  const { note, sample, simulated } = options ?? {};
  const isText = typeof sample === "string";
  const stated =
    isText || sample === undefined || sample === null ? [] : [originIn(sample, "sample")];
  const own = layers.flatMap(({ table, source }) => {
    const origin = originOfTable(table, stated[0]);
    return origin ? { origin, layer: source } : [];
  });
  const isLost = own.length < layers.length || own.some(({ origin }) => !origin.source);
  const parts = [...own, ...(isLost ? stated : []).map((origin) => ({ origin, layer: "" }))];
  const origins = parts.map(({ origin }) => origin);

  // What is not true of every layer is said of its own.
  const wordsOf = (origin: Origin): string =>
    phrasesOf(origin)
      .filter((phrase) => !oneLine(note).toLowerCase().includes(phrase.toLowerCase()))
      .join("; ");
  const isOfAll = new Set(origins.map(wordsOf)).size === 1 && (!isLost || stated.length > 0);
  const added = parts
    .filter(({ origin }) => wordsOf(origin))
    .map(({ origin, layer }) =>
      layer && !isOfAll ? `${layer}: ${wordsOf(origin)}` : wordsOf(origin),
    )
    .map((words) => sentence(capitalised(words)));
  const sizes = new Set(origins.map(({ size }) => size));
  const size = sizes.size === 1 ? origins[0].size : undefined;
  return {
    note: added.length ? oneLine(sentence(oneLine(note).trim()), ...new Set(added)) : note,
    sample: isText ? sample : (size ?? stated[0]?.size),
    simulated: simulated ?? sharedMark(origins),
    origin: sentencesOf(origins),
  };
}
