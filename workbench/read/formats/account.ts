// What a reader made of each column, for its report.
const AND = new Intl.ListFormat("en-GB");

/** More columns than these in one role are counted, and not listed. */
const MOST_LISTED = 12;

/** A column's header in quotes, or its position if it has none. */
const titleOf = (header: string[], column: number): string =>
  header[column] ? JSON.stringify(header[column].slice(0, 40)) : `#${column + 1}`;

/**
 * Says which column took which role, and which were not read. Tables with the same columns give
 * the same sentence, so a set of notes holds it once.
 * @example accountOf(["Who", "Sex", "Age"], { person: 0, group: 1 })
 * // Read: "Who" as person; "Sex" as group. Not read: "Age".
 */
export function accountOf(
  header: string[],
  roles: Partial<Record<string, number | number[]>>,
): string {
  const listed = (columns: number[]): string => {
    const titles = columns.slice(0, MOST_LISTED).map((column) => titleOf(header, column));
    const more = columns.length - titles.length;
    return AND.format(more ? [...titles, `${more} more`] : titles);
  };
  const read = Object.entries(roles)
    .map(([role, columns]) => ({ role, columns: [columns ?? []].flat() }))
    .filter(({ columns }) => columns.length)
    .sort((a, b) => a.columns[0] - b.columns[0]);
  const taken = new Set(read.flatMap(({ columns }) => columns));
  const unread = [...header.keys()].filter((column) => !taken.has(column) && header[column]);
  const phrases = read.map(({ role, columns }) => `${listed(columns)} as ${role}`);
  return `Read: ${phrases.join("; ")}.${unread.length ? ` Not read: ${listed(unread)}.` : ""}`;
}
