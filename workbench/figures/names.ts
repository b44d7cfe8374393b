// Names of columns as people read them, for the headers of tables and the titles of axes.

/** Our own columns whose names say what they hold, wherever they stand. */
const NAMES = new Map(
  Object.entries({
    se: "Standard error",
    seClustered: "Clustered standard error",
    sd: "Standard deviation",
    p: "p",
    usualLow: "Usual range from",
    usualHigh: "Usual range to",
    perPerson: "Remarks heard per person",
    heardNone: "People who heard none",
    wElo: "White's rating",
    bElo: "Black's rating",
    WhiteScore: "White's score",
    wAgeLow: "White's age from",
    wAgeHigh: "White's age to",
    bAgeLow: "Black's age from",
    bAgeHigh: "Black's age to",
    whiteAge: "White's age",
    blackAge: "Black's age",
    whiteRating: "White's rating",
    blackRating: "Black's rating",
    diffLow: "Difference from",
    diffHigh: "Difference to",
    levelLow: "Level from",
    levelHigh: "Level to",
    yearLow: "Year from",
    yearHigh: "Year to",
    shareLow: "Share from",
    shareHigh: "Share to",
    eloLow: "Elo from",
    eloHigh: "Elo to",
  }),
);

type Company = [beside: string[], names: Record<string, string>];

/** Names that anyone's table may have. Each has our meaning only beside these other columns. */
const IN_COMPANY: Company[] = [
  [["diffLow", "diffHigh", "middle", "games", "score"], { score: "White's mean score" }],
  [
    ["diffLow", "diffHigh", "middle", "games"],
    {
      middle: "Rating difference",
      diffLow: "Rating difference from",
      diffHigh: "Rating difference to",
    },
  ],
  [
    ["pair", "diffLow", "diffHigh"],
    { diffLow: "Rating difference from", diffHigh: "Rating difference to" },
  ],
  [["person", "group", "heard"], { heard: "Remarks heard", chance: "Chance of a remark" }],
  [["period", "group", "meanChance"], { meanChance: "Mean chance of a remark" }],
  [["errors", "games", "low"], { errors: "Kind of errors", elo: "In Elo points" }],
  ...["se", "effect", "estimate", "ratio", "usualLow"].map((other): Company => [
    ["low", "high", other],
    { low: "Interval from", high: "Interval to" },
  ]),
];

/** What danfojs puts after a column's name in a summary of groups, as in `wins_sum`. */
const SUMMARIES = new Map(
  Object.entries({
    sum: "total",
    count: "count",
    mean: "mean",
    median: "median",
    mode: "mode",
    min: "least",
    max: "greatest",
    std: "standard deviation",
    var: "variance",
    cumsum: "running total",
    cumprod: "running product",
    cummin: "least so far",
    cummax: "greatest so far",
  }),
);

const WORDS = new Map(
  Object.entries({
    se: "SE",
    sd: "SD",
    id: "ID",
    elo: "Elo",
    mans: "man's",
    mens: "men's",
    womens: "women's",
  }),
);

/** Splits a name at spaces, underscores and capitals: `whiteFideId` gives white, Fide and Id. */
export const wordsOf = (name: string): string[] =>
  name.split(/[\s_]|(?<=[a-z\d])(?=[A-Z])|(?<=[a-z])(?=\d)|(?<=[A-Z])(?=[A-Z][a-z])/);

/** Gives a name from code as words. Any other name was written for people, and stays. */
function inWords(name: string): string {
  if (!/^[a-z][a-zA-Z\d]*(_[a-zA-Z\d]+)*$/.test(name)) return name;
  const words = wordsOf(name)
    .map((word) => word.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()))
    .map((word) => WORDS.get(word) ?? word)
    .join(" ");
  return words[0].toUpperCase() + words.slice(1);
}

/** A plain name for a column, true of any table: "Standard error" for `se`, "Score" for `score`. */
export function readableName(column: string): string {
  const [, summarised, suffix] = /^(.+)_([a-z]+)$/.exec(column) ?? [];
  const summary = SUMMARIES.get(suffix);
  if (summary) return `${readableName(summarised)} (${summary})`;
  return NAMES.get(column) ?? inWords(column);
}

/** As `readableName`, but fuller where the table's other columns show that it is our result. */
export function readableNameAmong(column: string, columns: string[]): string {
  const company = IN_COMPANY.find(
    ([beside, names]) =>
      Object.hasOwn(names, column) && beside.every((other) => columns.includes(other)),
  );
  return company ? company[1][column] : readableName(column);
}
