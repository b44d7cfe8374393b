import { refuse } from "../../basics/errors";
import { checkOptions } from "../../basics/options";
import type { Figure, Row, Trace } from "../figures/figure";
import type { SizeOptions } from "../figures/sizes";
import { toCsv } from "./csv";
import { isTable, rowsOf, type Table } from "./frame";
import { host } from "./host";
import { checkFigure } from "./show";

function checkName(name: unknown): string {
  if (typeof name === "string" && /^[\p{L}\p{N}_][\p{L}\p{N}_ .+-]*$/u.test(name)) return name;
  refuse("name", name, 'a file name without a folder, such as "my-figure"');
}

/** The numbers of a figure that came with no table. */
function numbersOf({ data }: Figure): Row[] {
  return (data as Trace[]).flatMap(({ name, x, y }, index) =>
    Array.from({ length: (y ?? x)?.length ?? 0 }, (_, at) => ({
      series: name ?? `trace ${index}`,
      x: x?.[at],
      y: y?.[at],
    })),
  );
}

async function saveFigure(figure: Figure, name: unknown, size: SizeOptions): Promise<void> {
  return host.saveFigure(checkName(name), toCsv(figure.table ?? numbersOf(figure)), figure, size);
}

// One signature, because TypeScript answers a slip in either of two with a complaint about both.
/**
 * Saves a table as CSV under out/tables, at full precision; it needs a name. Saves a figure as
 * SVG, PDF and PNG under out/figures, and its numbers under out/tables.
 * @example await save(figure, { preset: "nature" })
 */
export function save<What extends Table | Figure>(
  what: What,
  options: SizeOptions & { name?: string } = {},
): What extends Table ? void : Promise<void> {
  const { name, ...size } = options;
  if (!isTable(what)) return saveFigure(checkFigure(what), name ?? what.name, size) as never;
  const csv = toCsv(rowsOf(what));
  checkOptions("save of a table", options, { name: "any" } as never);
  return host.saveTable(checkName(name), csv) as never;
}
