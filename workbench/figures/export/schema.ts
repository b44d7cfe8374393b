// Plotly passes over an option or a value that it does not know. Its own `validate` rebuilds the
// schema at each call, and skips the options that a figure does not use, so we walk the schema.
import type { DOMWindow } from "jsdom";
import { checkChoice, refuse, unknownName } from "../../../lib/basics/errors";
import { DRAWABLE } from "../figure";
import type { Plot } from "../fit";

/** One option if it has a `valType`, and otherwise a group of them by name. */
interface Rule {
  valType?: string;
  values?: unknown[];
  flags?: string[];
  extras?: unknown[];
  arrayOk?: boolean;
  min?: number;
  max?: number;
  items?: Record<string, Rule>;
  _isSubplotObj?: boolean;
}
type Rules = Record<string, Rule>;

interface Schema {
  layout: { layoutAttributes: Rules };
  traces: Record<string, { attributes: Rules; layoutAttributes?: Rules }>;
}

const isAllowed = (allowed: unknown, value: unknown): boolean =>
  /^\/.*\/$/.test(String(allowed))
    ? new RegExp(String(allowed).slice(1, -1)).test(String(value))
    : allowed === value;

/** Gives a function that refuses a plot with an option or a value that this Plotly lacks. */
export function checkerFor({ Plotly, document }: DOMWindow): (plot: Plot, name: string) => void {
  const { layout, traces }: Schema = Plotly.PlotSchema.get();
  const layoutRules: Rules = Object.assign(
    {},
    ...Object.values(traces).map(({ layoutAttributes }) => layoutAttributes),
    // Polar bars have options of the same names, with fewer values.
    ...DRAWABLE.map((type) => traces[type].layoutAttributes),
    layout.layoutAttributes,
  );
  const { style } = document.createElement("div");
  function isColour(text: string): boolean {
    style.color = "";
    style.color = text;
    return style.color !== "";
  }

  function checkValue(value: unknown, rule: Rule, place: string): void {
    const { valType, values = [], flags = [], extras = [], min = -Infinity, max = Infinity } = rule;
    if (extras.includes(value) || (rule.arrayOk && typeof value === "object")) return;
    if (valType === "enumerated" && !values.some((allowed) => isAllowed(allowed, value))) {
      const words = values.filter((word) => typeof word === "string" && !/^[/\d]/.test(word));
      if (words.length === 0) refuse(place, value, `one of ${values.join(", ")}`);
      checkChoice(place, value, words as string[], values.includes(false) ? "false" : undefined);
    }
    if (valType === "flaglist")
      for (const flag of String(value).split("+"))
        checkChoice(place, flag, [...flags, ...extras.map(String)], 'several joined by "+"');
    if (valType === "boolean" && typeof value !== "boolean") refuse(place, value, "true or false");
    if (valType === "color" && typeof value === "string" && !isColour(value))
      refuse(place, value, 'a colour, such as "grey" or "#0072B2"');
    if ((valType === "data_array" || valType === "info_array") && typeof value !== "object")
      refuse(place, value, "a list");
    if (valType === "number" || valType === "integer") {
      const bounds = [min > -Infinity && `at least ${min}`, max < Infinity && `at most ${max}`];
      if (!(Number(value) >= min && Number(value) <= max))
        refuse(place, value, ["a number", ...bounds].filter(Boolean).join(", "));
    }
  }

  function checkGroup(group: unknown, rules: Rules, path: string, figure: string): void {
    if (typeof group !== "object" || Array.isArray(group))
      refuse(`${path}, in ${figure},`, group, "an object of Plotly's options");
    for (const [key, value] of Object.entries(group ?? {})) {
      if (value === null || value === undefined) continue;
      const numbered = rules[key.replace(/\d+$/, "")];
      const rule = numbered?._isSubplotObj ? numbered : rules[key];
      if (typeof rule !== "object") {
        const known = Object.keys(rules).filter(
          (name) => typeof rules[name] === "object" && !/^_|src$|^impliedEdits$/.test(name),
        );
        unknownName("Plotly option", key, known, `${path} of ${figure}`);
      }
      const own = `${path}.${key}`;
      if (rule.valType) checkValue(value, rule, `${own}, in ${figure},`);
      else if (!rule.items) checkGroup(value, rule as Rules, own, figure);
      else if (!Array.isArray(value)) refuse(`${own}, in ${figure},`, value, "a list");
      else {
        const [item] = Object.values(rule.items);
        value.forEach((each, at) => checkGroup(each, item as Rules, `${own}[${at}]`, figure));
      }
    }
  }

  return (plot, name) => {
    plot.data.forEach(({ type = "scatter", ...trace }, at) =>
      checkGroup(trace, traces[type].attributes, `data[${at}]`, `"${name}"`),
    );
    checkGroup(plot.layout, layoutRules, "layout", `"${name}"`);
  };
}
