import { checkBetween, checkChoice, refuse } from "../../lib/basics/errors";
import type { Choice, Kinds } from "../../lib/basics/options";

/** Millimetres, points and dots per inch. The height follows from the figure unless it is given. */
export interface Size {
  /**
   * A figure's width in millimetres.
   * @defaultValue the preset's
   */
  width: number;
  /**
   * Its height in millimetres.
   * @defaultValue to suit the figure
   */
  height?: number;
  /**
   * Its text, in points.
   * @defaultValue the preset's
   */
  fontSize: number;
  /**
   * Its dots per inch, in PNG and TIFF.
   * @defaultValue the preset's
   */
  dpi: number;
  /**
   * Also writes a TIFF.
   * @defaultValue false; true for "plos"
   */
  tiff?: boolean;
  /**
   * Draws gridlines.
   * @defaultValue true; false for the two "nature" presets
   */
  gridlines?: boolean;
  /**
   * Leaves a figure's title and note to the caption, as journals ask.
   * @defaultValue false
   */
  submission?: boolean;
  /**
   * A font file of your own, or a list of them: regular, bold and italic.
   * @defaultValue Arimo
   */
  font?: string | string[];
}

/** `tallest` is the journal's limit. */
export const PRESETS = {
  default: { width: 190.5, fontSize: 10.5, dpi: 300, tallest: Infinity },
  nature: { width: 89, fontSize: 6.5, dpi: 600, tallest: 170, gridlines: false },
  "nature-wide": { width: 183, fontSize: 7, dpi: 600, tallest: 170, gridlines: false },
  plos: { width: 132, fontSize: 8, dpi: 300, tallest: 222.3, tiff: true },
  apa: { width: 165.1, fontSize: 10, dpi: 300, tallest: 228.6 },
};

type Preset = keyof typeof PRESETS;
export type SizeOptions = Partial<Size> & {
  /**
   * A journal's size for a figure: "nature", "nature-wide", "plos" or "apa".
   * @defaultValue "default"
   */
  preset?: Choice<Preset>;
};
export type Page = Size & { tallest: number };

/** `pageFor` checks the values. */
export const SIZE_OPTIONS: Kinds<SizeOptions> = {
  preset: "any",
  width: "any",
  height: "any",
  fontSize: "any",
  dpi: "any",
  tiff: "any",
  gridlines: "any",
  submission: "any",
  font: "any",
};

export const MM_PER_INCH = 25.4;
export const PIXELS_PER_MM = 96 / MM_PER_INCH;

export function pageFor({ preset = "default", ...own }: SizeOptions): Page {
  const usual = PRESETS[checkChoice("preset", preset, Object.keys(PRESETS) as Preset[])];
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  const page: Page = { ...usual, ...Object.fromEntries(given) };
  checkBetween("fontSize (in points)", page.fontSize, 4, 48);
  checkBetween(
    `width (in mm, for text of ${page.fontSize} pt)`,
    page.width,
    7 * page.fontSize,
    1200,
  );
  if (page.height !== undefined)
    checkBetween("height (in mm)", page.height, 30, Math.min(1200, page.tallest));
  for (const key of ["tiff", "gridlines", "submission"] as const)
    if (typeof (page[key] ?? false) !== "boolean") refuse(key, page[key], "true or false");
  if ([page.font ?? []].flat().some((path) => typeof path !== "string"))
    refuse("font", page.font, "a path, or a list of paths");
  checkBetween("dpi", page.dpi, 36, 1200);
  return page;
}
