// What several origins say together: each thing once, with the cases that it is true of.
import { groupBy } from "../../../lib/basics/lists";
import { isKnown, isResult, MODELLED, type Origin, sourcesOf, UNKNOWN } from "./origin";

/** More than these would be a list of cases, and no description. */
const MOST_SENTENCES = 16;
const MOST_PHRASES = 3;
const MOST_NAMES = 6;

const AND = new Intl.ListFormat("en-GB");
const PARTLY = "Partly simulated data";
const DIFFER = "the cases differ in what was selected";

/** These sentences and phrases say already that they are not true of all. */
const IS_OF_SOME = /^(For |In one case|In some cases|The cases differ|The source of some)/i;

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

/** Gives the texts that are in every list. */
export const inAll = (lists: string[][]): string[] =>
  distinct(lists[0] ?? []).filter((text) => lists.every((list) => list.includes(text)));

/** Names the cases whose lists have this text, if all cases have names. */
function casesWith(text: string, lists: string[][], names?: string[]): string | undefined {
  const own = names?.filter((_, at) => lists[at].includes(text));
  if (!own) return undefined;
  return own.length > MOST_NAMES ? `${own.length} of the ${lists.length} cases` : AND.format(own);
}

const after = (start: string, sentence: string): string =>
  `${start}, ${sentence[0].toLowerCase()}${sentence.slice(1)}`;

/**
 * Gives the sentences of several cases in order. Those that all share come once, and `tell` words
 * what each case has before each of these, and at the end.
 */
function merged(lists: string[][], tell: (runs: string[][], place: number) => string[]): string[] {
  const common = inAll(lists);
  const runs = [...common, ""].map(() => lists.map((): string[] => []));
  lists.forEach((list, at) => {
    let place = 0;
    for (const text of distinct(list)) {
      if (common.includes(text)) place++;
      else runs[place][at].push(text);
    }
  });
  return runs.flatMap((own, place) => [...tell(own, place), ...common.slice(place, place + 1)]);
}

/** Each source keeps its own sentences behind it. Where it goes on in two ways, neither is true of all. */
function branches(runs: string[][], place: number): string[] {
  if (place === 0) {
    const bySource = groupBy(
      runs.filter((run) => run.length > 0),
      ([source]) => source,
    );
    const told = [...bySource.values()].map((own) => merged(own, branches));
    // As one text, a sentence that two sources need is not taken for a repeat later.
    return told.length > 1 ? told.map((own) => own.join(" ")) : told.flat();
  }
  return distinct(runs.flat()).map((text) => {
    if (IS_OF_SOME.test(text)) return text;
    const cases = runs.filter((run) => run.includes(text)).length;
    return after(cases > 1 ? "In some cases" : "In one case", text);
  });
}

/** Gives the sentences on the data, and those on the methods. */
export function sentencesIn(origins: Origin[], names?: string[]): Pick<Origin, "data" | "method"> {
  const named = (runs: string[][]): string[] => {
    const placeOf = (text: string): number => Math.max(...runs.map((run) => run.indexOf(text)));
    return distinct(runs.flat())
      .sort((a, b) => placeOf(a) - placeOf(b))
      .map((text) => after(`For ${casesWith(text, runs, names)}`, text));
  };
  // A sample, or a rule, that a result describes too is no case of its own.
  const isWithinAnother = (origin: Origin): boolean =>
    !isResult(origin) &&
    origins.some(({ data }) => {
      const other = data.join(" ");
      return (
        other.length > origin.data.join(" ").length &&
        origin.data.every((text) => other.includes(text))
      );
    });
  const listsOf = (field: "data" | "method"): string[][] =>
    origins
      .filter((origin) => names || (origin[field].length > 0 && !isWithinAnother(origin)))
      .map((origin) => origin[field]);
  // With no names to go by, an estimator's own sentences stay together and keep their meaning.
  const together = (runs: string[][]): string[] =>
    distinct(runs.map((run) => run.join(" ")).filter(Boolean));
  return {
    data: merged(listsOf("data"), names ? named : branches),
    method: merged(listsOf("method"), names ? named : together),
  };
}

function sharedSentences(origins: Origin[], names?: string[]): Pick<Origin, "data" | "method"> {
  const areTooMany = (field: "data" | "method"): boolean => {
    const lists = origins.map((origin) => origin[field]);
    return distinct(lists.flat()).length - inAll(lists).length > MOST_SENTENCES;
  };
  const cut = (["data", "method"] as const).filter(areTooMany);
  const kept = Object.fromEntries(
    cut.map((field) => [
      field,
      [
        ...inAll(origins.map((origin) => origin[field])),
        `The cases differ in their ${field === "data" ? "data or model" : "method"}.`,
      ],
    ]),
  );
  return sentencesIn(
    origins.map((origin) => ({ ...origin, ...kept })),
    names,
  );
}

/** Models that differ are what a sweep is about, and would be too long to list. */
function sharedSource(sources: string[]): string {
  if (sources.length === 1) return sources[0];
  const isModel = (source: string): boolean => source.startsWith("a model of ");
  if (sources.every(isModel)) return "";
  const words = distinct(
    sources.map((source) => (isModel(source) ? "a model" : source || "an unrecorded source")),
  );
  return `from ${words.length > MOST_PHRASES ? `${words.length} sources` : AND.format(words)}`;
}

function sharedSteps(origins: Origin[], names?: string[]): string[] {
  const lists = origins.map(({ steps }) => steps);
  const common = inAll(lists);
  const others = distinct(lists.flat()).filter((step) => !common.includes(step));
  if (others.length > MOST_PHRASES) return [...common, DIFFER];
  const ofSome = others.map((step) => {
    const cases = casesWith(step, lists, names);
    return !cases && IS_OF_SOME.test(step) ? step : `for ${cases ?? "some values"}, ${step}`;
  });
  return [...common, ...distinct(ofSome)];
}

export function sharedMark(origins: Origin[]): string | undefined {
  const marks = distinct(origins.map(({ mark }) => mark));
  if (marks.length < 2) return marks[0];
  return marks.includes(undefined) || marks.includes(PARTLY) ? PARTLY : MODELLED;
}

const EACH = " in each case";

/** Simulations that differ, as in their seed, each have a sample of this size. */
function sizeOfEach(size: string | undefined, origins: Origin[]): string | undefined {
  const draws = origins.map(({ data, method }) =>
    [...data, ...method].find((text) => text.startsWith("We simulated")),
  );
  if (!size || size.includes(EACH) || distinct(draws).length === 1) return size;
  return size.replace(/( in all)?(?= \(|$)/, EACH);
}

function ofCases(origins: Origin[], names?: string[]): Origin {
  if (origins.length === 1) return { ...origins[0], name: undefined, held: undefined };
  const same = (field: "rule" | "size"): string | undefined =>
    origins.every((origin) => origin[field] === origins[0][field]) ? origins[0][field] : undefined;
  const done = origins.flatMap(({ defaults }) => defaults ?? []);
  const defaults = distinct(done).map((phrase) =>
    origins.every((origin) => origin.defaults?.includes(phrase))
      ? phrase
      : `in some cases ${phrase.replace(/^in some cases /, "")}`,
  );
  const { data, method } = sharedSentences(origins, names);
  if (origins.some(isKnown) && !origins.every(isKnown))
    data.push("The source of some results is not recorded.");
  const sources = distinct(origins.flatMap(sourcesOf));
  return {
    source: sharedSource(sources),
    sources,
    cases: origins,
    steps: sharedSteps(origins, names),
    defaults: distinct(defaults),
    rule: same("rule"),
    size: sizeOfEach(same("size"), origins),
    isWorkedOut: origins.every(isResult),
    mark: sharedMark(origins),
    data,
    method,
  };
}

/** Gives what is true of these origins together, or nothing if none of them is known. */
export function shared(given: (Origin | undefined)[]): Origin | undefined {
  if (!given.some(isKnown)) return undefined;
  const origins = given.map((origin) => origin ?? UNKNOWN);
  if (!origins.every(({ name }) => name)) return ofCases(origins);
  const cases = groupBy(origins, ({ name }) => name!);
  return ofCases(
    [...cases.values()].map((own) => ofCases(own)),
    [...cases.keys()],
  );
}
