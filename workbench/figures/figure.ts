import type { Data, Layout, ScatterData } from "plotly.js-dist-min";

export type Row = Record<string, unknown>;

/**
 * A Plotly figure with a name. Any `{ name, data, layout }` will do.
 * @example await show({ name: "bars", data: [{ type: "bar", x: ["a", "b"], y: [1, 2] }] });
 */
export interface Figure {
  /** Names its files. */
  name: string;
  /** Plotly's traces, and its layout. */
  data: Data[];
  layout?: Partial<Layout>;
  /** The text alternative. */
  description?: string;
  /** The numbers drawn, which are saved beside it. */
  table?: Row[];
  /** For its caption: the size of the sample, as in "62,453 mixed games". */
  sample?: string;
  /**
   * For its record: sentences on where its numbers came from.
   * @internal
   */
  origin?: string[];
  /**
   * True gives it the small mark "Simulated data", and text gives the mark other words.
   * @defaultValue marked if its data are simulated, or its title or note says "simulated" or "made-up"
   */
  simulated?: boolean | string;
}

/**
 * This is a type as a `const` holds it: with any text for a word, and a list for a tuple. The words
 * themselves are left to `Loose`, as joining the thousands that name an axis takes seconds.
 */
type Widened<Value> = Value extends string
  ? string & {}
  : Value extends number
    ? number
    : Value extends boolean
      ? boolean
      : Value extends Date | ArrayBufferView | ((...given: never[]) => unknown)
        ? Value
        : Value extends readonly (infer Item)[]
          ? readonly Widened<Item>[]
          : { [Key in keyof Value]: Widened<Value[Key]> };

/** Plotly's options need no `as const`. Naming the exact type too spares a slow comparison. */
export type Loose<Value> = Value | Widened<Value>;

/** The other traces need a canvas, WebGL, a map or the geometry of paths. */
export const DRAWABLE = ["scatter", "bar", "histogram", "box"];

/** Its table, or else its points. */
export const numbersOf = ({ table, data }: Figure): Row[] =>
  table ??
  (data as Trace[]).flatMap(({ name, x, y }, index) =>
    Array.from({ length: (y ?? x)?.length ?? 0 }, (_, at) => ({
      series: name ?? `trace ${index}`,
      x: x?.[at],
      y: y?.[at],
    })),
  );

/** What every trace that we draw or export has in common with a scatter. */
export type Trace = Omit<ScatterData, "type"> & { type?: Data["type"] };

/** Keeps text from being read as markup, by Plotly or by a browser. */
export const escapeText = (text: unknown): string =>
  String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const isGap = (value: unknown): boolean =>
  value === undefined || value === null || Number.isNaN(value instanceof Date ? +value : value);

/** A value as a label or a table's cell. A date at midnight UTC is just its day. */
export function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
  const isRecord = typeof value === "object" && !Array.isArray(value) && value !== null;
  return isRecord || [value].flat().some((item) => item instanceof Object)
    ? JSON.stringify(value)
    : String(value);
}

/** Long text is written over several lines of a cell. */
export const oneLine = (...texts: unknown[]): string =>
  texts
    .filter(Boolean)
    .join(" ")
    .replace(/\s*\n\s*/g, " ");

export const titleWith = (title: string, note: string): { text: string } => ({
  text: [`<b>${escapeText(title)}</b>`, escapeText(note)].filter(Boolean).join("<br>"),
});

/** What Plotly adds to the names of a panel's axes. */
export const suffixOf = (panel: number): string => (panel ? String(panel + 1) : "");
