import type { Source } from "../formats/chunks";
import type { Player } from "./collector";
import { FideTextScanner, looksLikeFideText, looksLikeFideXml, readFideXml } from "./fide";
import { refuseStandIns } from "../formats/wrong-files";
import { accountOf } from "../formats/account";
import { ask } from "../formats/questions";
import { addTo } from "../formats/settings";
import { type Columns, Stated } from "../formats/stated";
import { findTable, readRows, refuseHeader, refuseRowsAbove, type Table } from "../formats/table";
import { MISSING, parseId, parseSex } from "../formats/values";
import { type Codes, headersOf } from "./columns";
import { ListCells, PLAYER_HEADERS } from "./lists";

type Role = keyof typeof PLAYER_HEADERS;

/** Any number of player lists. What they disagree on becomes unknown. */
export class PlayerLists {
  readonly players = new Map<string, Player>();
  readonly disputed = { sex: new Set<string>(), birthYear: new Set<string>() };
  withoutId = 0;
  /** What was made of each table's columns. */
  readonly accounts = new Set<string>();
  readonly stated: Stated<Role>;

  constructor(
    columns: Columns<Role> = {},
    private readonly codes: Codes = {},
  ) {
    this.stated = new Stated(columns);
  }

  private readonly add = (id: string, sex: number, birthYear: number): void => {
    const known = this.players.get(id);
    if (!id) this.withoutId++;
    else if (!known) this.players.set(id, { sex, birthYear });
    else {
      for (const [key, value] of [
        ["sex", sex],
        ["birthYear", birthYear],
      ] as const) {
        if (value === MISSING || value === known[key]) continue;
        if (known[key] !== MISSING) this.disputed[key].add(id);
        known[key] = this.disputed[key].has(id) ? MISSING : value;
      }
    }
  };

  private async readTable(table: Table<Role>): Promise<void> {
    const { at, header, source } = table;
    for (const role of Object.keys(at) as Role[]) this.stated.columnsIn(table, role);
    refuseRowsAbove(
      table,
      (cells) => /^\d+$/.test(cells[at.id!] ?? "") && parseSex(cells[at.sex!] ?? "")! >= 0,
    );
    const list = new ListCells<Role>(table, this.codes);
    const id = list.reader("id", "", parseId);
    await readRows(table, (row) => this.add(id(row), list.sex(row), list.birthYear(row)));
    ask(source.name, list.questions());
    this.accounts.add(accountOf(header, at));
  }

  /** Returns false for a text that has nothing of a player list about it, unless it is `required`. */
  async read(source: Source, required: boolean): Promise<boolean> {
    refuseStandIns(source);
    const table = await findTable(source, headersOf(PLAYER_HEADERS, this.stated));
    const { id, sex } = table.at;
    if (looksLikeFideXml(source.head)) await readFideXml(source, this.add);
    else if (id !== undefined && sex !== undefined) await this.readTable(table);
    else if (looksLikeFideText(source.head)) {
      await new FideTextScanner(source.name, this.add).read(source.chunks);
    } else if (required || id !== undefined || sex !== undefined) {
      const lacking = id === undefined ? "id" : "sex";
      refuseHeader(
        table,
        "this is not a player list",
        "Give a FIDE list, or a table of fideId, sex and birthYear. " +
          `If its ${lacking} has another header, ${addTo("columns", `${lacking}=HEADER`)}.`,
        lacking,
      );
    } else return false;
    return true;
  }
}
