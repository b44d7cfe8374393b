// A table whose cells are already text. The screen, LaTeX and Word each set it in their own way.

export interface Column {
  /** Its name in code, if it has one. */
  name?: string;
  header: string;
  /** Text is on the left, numbers are on the right, and a model is in the centre. */
  align: "left" | "right" | "center";
  cells: string[];
}

export interface Printed {
  title: string;
  note: string;
  columns: Column[];
  /** It takes both columns of a two-column page. */
  wide?: boolean;
  /** In a table of models, the first row under the rule. Above it, each term has two rows. */
  footFrom?: number;
}

/** Blanks as wide as a digit, and as a minus sign. They line up the numbers inside a cell. */
export const DIGIT_SPACE = "\u2007";
export const SIGN_SPACE = "\u2002";
export const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

/** Gives a number with a real minus sign, and with a power of ten in place of "e-9". */
export const typeset = (number: string): string =>
  number
    .replace(
      /e(-\d+)$/,
      (_, power: string) =>
        ` × 10${[...power].map((digit) => RAISED.at(digit === "-" ? -1 : Number(digit))).join("")}`,
    )
    .replace("-", "−");

/** Says whether a row holds an estimate whose error is in the next, so that no page parts them. */
export const staysWithNext = ({ footFrom = 0 }: Printed, row: number): boolean =>
  row < footFrom && row % 2 === 0;
