import { InputError } from "../../../lib/basics/errors";
import type { Table } from "./table";
import { parseWhole } from "./values";

/**
 * A counts file's whole numbers. 2.000 is two or two thousand: the separator suggests which,
 * and the file's other numbers must not say otherwise.
 */
export class Thousands {
  /** By mark: the first number that could be either, and what the mark does in the others. */
  private readonly doubtful = new Map<string, { text: string; line: number }>();
  private readonly grouping = new Set<string>();
  private readonly decimal = new Set<string>();

  constructor(private readonly table: Table<string>) {}

  private groups(mark: string): boolean {
    return mark === "," || this.table.separator === ";";
  }

  parse(text: string, line: number): number | undefined {
    const [, digits, mark, rest] = /([1-9]\d*|0)([.,])(\d+.*)$/.exec(text) ?? [];
    if (!mark) return parseWhole(text);
    const mayGroup = digits !== "0" && digits.length <= 3 && /^\d{3}(?!\d)/.test(rest);
    if (!mayGroup) this.decimal.add(mark);
    else if (rest !== "000") this.grouping.add(mark);
    else {
      if (!this.doubtful.has(mark)) this.doubtful.set(mark, { text, line });
      if (!this.groups(mark)) return parseWhole(text.replace(".000", ""));
    }
    return parseWhole(text);
  }

  check(): void {
    const { source, separator } = this.table;
    for (const [mark, { text, line }] of this.doubtful) {
      // Tabs are used in every locale, so they suggest nothing.
      const isShown = separator === "," || this.decimal.has(mark);
      if (this.groups(mark) ? !this.decimal.has(mark) : isShown && !this.grouping.has(mark))
        continue;
      throw new InputError(
        `${source.name}, line ${line}: in ${text}, the "${mark}" could mark thousands or decimals. ` +
          "Save the counts without thousands separators and decimal places.",
      );
    }
  }
}
