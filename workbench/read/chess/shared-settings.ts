// The other files that a load shares its `columns` and `codes` with. Only their headers are read.
import { filesAt, openFile } from "../formats/source";
import { Stated } from "../formats/stated";
import { findTable, type Table } from "../formats/table";
import { type Columns, GAME_HEADERS, headersOf } from "./columns";
import { PLAYER_HEADERS } from "./lists";
import { firstTagAt } from "./pgn";

export interface Others {
  games: Table<string>[];
  lists: Table<string>[];
}

export async function otherTables(
  paths: string[],
  columns: Columns,
  encoding?: string,
): Promise<Others> {
  const headers = headersOf<string>(
    { ...GAME_HEADERS, ...PLAYER_HEADERS },
    new Stated<string>(columns),
  );
  const others: Others = { games: [], lists: [] };
  for (const file of paths.flatMap(filesAt)) {
    for await (const source of openFile(file, undefined, undefined, encoding)) {
      const table = await findTable(source, headers);
      const tagAt = firstTagAt(source.head);
      if (tagAt >= 0 && tagAt <= table.offset) continue;
      // A table that still lacks some columns is refused by its own load, which knows what to ask.
      const roles = Object.keys(table.at);
      const hasSides = roles.some((role) => /^(pair|white|black)/.test(role));
      others[roles.includes("sex") && !hasSides ? "lists" : "games"].push(table);
    }
  }
  return others;
}
