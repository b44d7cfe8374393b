// Sentences for a chart's note, about the values that its axes do not show.
import { groupBy } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import { isOutside, type Letter, LETTERS, positionOn, type Scales } from "./axes";
import { type ChartOptions } from "./chart-options";
import { directionOf, type Drawn, isBar, marksIn, type Values } from "./marks";

/** Where bars end, once Plotly has stacked them or turned them into shares. */
function endsOfBars(bars: Values[], scales: Scales, { layout }: ChartOptions): Values[] {
  const { barmode, barnorm } = layout ?? {};
  const isStacked = barmode === "stack" || barmode === "relative";
  const { fixed, measured } = directionOf(scales);
  const sizeOf = (bar: Values): number => Number(bar[measured]) || 0;
  const piles = groupBy(bars, (bar) =>
    [positionOn(scales[fixed], bar[fixed]), barmode === "relative" && sizeOf(bar) < 0].join(),
  );
  return [...piles.values()].flatMap((pile) => {
    const whole = Math.abs(pile.reduce((sum, bar) => sum + sizeOf(bar), 0));
    let end = 0;
    return pile.map((bar) => {
      end = sizeOf(bar) + (isStacked ? end : 0);
      const share = (end / whole) * (barnorm === "percent" ? 100 : 1);
      return sizeOf(bar) ? { ...bar, [measured]: barnorm ? share : end } : bar;
    });
  });
}

export function unseenIn(panels: Drawn[][], scales: Scales[], options: ChartOptions): string[] {
  let notPositive = 0;
  let outside = 0;
  let inside = 0;
  panels.forEach((drawn, panel) => {
    const own = scales[panel];
    const bars = marksIn(drawn.filter(({ encoding }) => isBar(encoding.mark)));
    const others = marksIn(drawn.filter(({ encoding }) => !isBar(encoding.mark)));
    for (const point of [...others, ...endsOfBars(bars, own, options)]) {
      const at = (letter: Letter): number => positionOn(own[letter], point[letter]);
      if (LETTERS.some((letter) => own[letter].log && Number(point[letter] ?? NaN) <= 0))
        notPositive++;
      else if (Number.isNaN(at("x") + at("y"))) continue;
      else if (LETTERS.some((letter) => isOutside(own[letter], at(letter)))) outside++;
      else inside++;
    }
  });
  if (notPositive + outside + inside === 0) return ["There are no points to draw."];
  const sentence = (count: number, ofOne: string, ofMore: string): string[] =>
    count ? [`${formatCount(count)} ${count === 1 ? ofOne : ofMore}.`] : [];
  return [
    ...sentence(
      notPositive,
      "value of zero or less is left out of the log scale",
      "values of zero or less are left out of the log scale",
    ),
    ...sentence(
      outside,
      "value lies outside the range shown",
      "values lie outside the range shown",
    ),
  ];
}
