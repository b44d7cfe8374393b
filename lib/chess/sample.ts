// What a sample can be asked for, and clear errors when it is asked for more.
import { checkAwaited, checkWhole, InputError } from "../basics/errors";
import { checkEdges, cutIn, type Edges, edgesIn, lacking, type Split, SPLITS } from "./bands";
import { checkCounts } from "./count-checks";
import type { Sample } from "./games";
import { possibleLevels, QUINTILES } from "./levels";
import type { Banding } from "./tally";

const MOST_LEVELS = 100;

/** Throws an error unless the sample is games or valid counts. */
export function checkSample(sample: Sample): void {
  checkAwaited("The sample", sample);
  if (Array.isArray(sample)) checkCounts(sample);
  else if (!sample?.outcome)
    throw new InputError("Expected games or counts, as loadGames gives them.");
}

/**
 * Says how finely a sample can be binned, and whether it has quintiles of level, ages, years,
 * shares of women and players' ids.
 * @example chess.contents(sample).ages; // true if the players' ages are known
 */
export function contents(sample: Sample): {
  /** Every bin width must be a multiple of this. */
  finestWidth: number;
  quintiles: boolean;
  ages: boolean;
  years: boolean;
  shares: boolean;
  ids: boolean;
} {
  checkSample(sample);
  if (!Array.isArray(sample)) {
    const ages = !!sample.ages;
    const years = !!sample.years;
    const ids = !!sample.ids;
    const shares = !!sample.events?.shares.length;
    return { finestWidth: 1, quintiles: true, ages, years, shares, ids };
  }
  return {
    finestWidth: sample.length ? sample[0].diffHigh - sample[0].diffLow : 1,
    quintiles: possibleLevels(sample).includes(QUINTILES),
    ages: sample[0]?.wAgeHigh !== undefined,
    years: sample[0]?.yearHigh !== undefined,
    shares: sample[0]?.shareHigh !== undefined,
    ids: false,
  };
}

/**
 * Gives the banding asked for with its defaults filled in, or throws an error if the sample cannot
 * give it exactly. Messages call the bins' width `widthName`.
 */
export function checkBanding(
  sample: Sample,
  options: Partial<Banding>,
  widthName = "binWidth",
): Banding {
  const { binWidth = 25, levels = 1 } = options;
  checkWhole(widthName, binWidth, 1, 4000);
  checkWhole("quantiles (levels)", levels, 1, MOST_LEVELS);
  const { finestWidth: step, ...has } = contents(sample);
  if (binWidth % step) {
    throw new InputError(
      `${widthName} is ${binWidth}, but these counts come in bands of ${step}. Use a multiple ` +
        `(${step}, ${2 * step}, ${4 * step}, ${5 * step}...), or start from the games themselves.`,
    );
  }
  const edgesFor = (split: Split): Edges => {
    const given = options[split] ?? false;
    const { columns, span } = SPLITS[split];
    if (given && !has[split]) throw new InputError(lacking(split));
    if (typeof given === "boolean") return given;
    const edges = checkEdges(`The edges of ${split}`, given, span, split !== "shares");
    if (!Array.isArray(sample)) return edges;
    const cut = cutIn(sample, columns, edges);
    if (cut === undefined) return edges;
    throw new InputError(
      `${split} has an edge at ${cut}, but these counts have only ${edgesIn(sample, columns).join(", ")}. ` +
        "Use some of those, or start from the games themselves.",
    );
  };
  return {
    binWidth,
    levels,
    ages: edgesFor("ages"),
    years: edgesFor("years"),
    shares: edgesFor("shares"),
  };
}
