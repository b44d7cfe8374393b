import { checkAwaited } from "../../lib/basics/errors";
import { formatCount } from "../../lib/basics/words";
import type { Sample } from "../../lib/chess/games";
import { oneLine } from "../figures/figure";
import { latexText } from "../manuscript/latex";
import { host } from "./host";
import { loads } from "./load";
import { show } from "./show";

function aboutData(sample?: Sample): string {
  checkAwaited("The sample", sample);
  const load = sample && loads.get(sample);
  if (!load) return "";
  const { read, counted, dropped } = load.report;
  const reasons = Object.entries(dropped).map(
    ([reason, count]) => `${reason}: ${formatCount(count)}`,
  );
  const source = `${formatCount(read)} games (${load.origin})`;
  if (Array.isArray(sample))
    return `We read counts of ${source}; any exclusions before counting are not recorded in them.`;
  return `We read ${source}, and ${reasons.length ? `kept ${formatCount(counted)} after exclusions (${reasons.join("; ")})` : "kept them all"}.`;
}

/**
 * Shows a methods paragraph, and saves it under out/methods. It adds the software's version and,
 * for a `sample` from `loadGames`, what was read and what was dropped.
 */
export function methods(text: string, sample?: Sample): void {
  const paragraph = oneLine(aboutData(sample), text, `We used Outnumbered ${host.version}.`);
  show(paragraph);
  host.saveTexts("methods", {
    "methods/*.txt": `${paragraph}\n`,
    "methods/*.tex": `${latexText(paragraph)}\n`,
  });
}
