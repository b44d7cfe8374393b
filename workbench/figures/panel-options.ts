// Plotly has one value of each of these options for a whole figure, so its panels must agree.
import type { Layout } from "plotly.js-dist-min";
import { InputError } from "../../lib/basics/errors";
import type { Figure } from "./figure";

/** Each panel keeps its own of these, or the page decides them. */
const OWN =
  /^(([xy]|color)axis\d*|title|annotations|shapes|grid|meta|legend|showlegend|colorway|scatter(mode|gap)|width|height|autosize|margin)$/;

const DEFAULTS: Record<string, unknown> = { barmode: "group", barnorm: "", boxmode: "overlay" };

/** An option for bars or boxes means nothing to a figure that has none. */
function bearsOn(option: string, { data }: Figure): boolean {
  if (option.startsWith("bar"))
    return data.some(({ type }) => type === "bar" || type === "histogram");
  return !option.startsWith("box") || data.some(({ type }) => type === "box");
}

/** As JSON whose keys are in order, so that equal options are equal texts. */
export const spelling = (option: unknown): string =>
  JSON.stringify(option, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value,
  ) ?? "not set";

export function sharedOptions(figures: Figure[]): Partial<Layout> {
  const options = new Set(figures.flatMap(({ layout }) => Object.keys(layout ?? {})));
  const shared: Record<string, unknown> = {};
  for (const option of options) {
    if (OWN.test(option)) continue;
    if (/^legend\d/.test(option))
      throw new InputError(
        `A panel has one legend, so layout.${option} cannot be kept. Remove it.`,
      );
    const concerned = figures.filter((figure) => bearsOn(option, figure));
    const values = concerned.map(
      ({ layout }) => layout?.[option as keyof Layout] ?? DEFAULTS[option],
    );
    const odd = values.findIndex((value) => spelling(value) !== spelling(values[0]));
    if (odd > 0) {
      const [first, other] = [0, odd].map(
        (at) => `${spelling(values[at])} in "${concerned[at].name}"`,
      );
      throw new InputError(
        `layout.${option} cannot differ between panels, but is ${first} and ${other}. Give them the same, or save them apart.`,
      );
    }
    shared[option] = structuredClone(values[0]);
  }
  return shared as Partial<Layout>;
}
