import type { Source } from "../formats/chunks";
import type { Player } from "./collector";
import { FideTextScanner, looksLikeFideText, looksLikeFideXml, readFideXml } from "./fide";
import { refuseStandIns } from "../formats/wrong-files";
import { findTable, readRows, refuseHeader, refuseRowsAbove, refuseValue } from "../formats/table";
import { MISSING, parseId, parseSex, parseYear } from "../formats/values";

export const PLAYER_HEADERS = {
  id: ["fideid", "id", "idnumber", "playerid"],
  sex: ["sex", "gender"],
  birthYear: [
    "birthyear",
    "yearofbirth",
    "born",
    "birthday",
    "bday",
    "birthdate",
    "dateofbirth",
    "dob",
  ],
};

/** Any number of player lists. What they disagree on becomes unknown. */
export class PlayerLists {
  readonly players = new Map<string, Player>();
  readonly disputed = { sex: new Set<string>(), birthYear: new Set<string>() };
  withoutId = 0;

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

  /** Returns false for a text that has nothing of a player list about it, unless it is `required`. */
  async read(source: Source, required: boolean): Promise<boolean> {
    refuseStandIns(source);
    const table = await findTable(source, PLAYER_HEADERS);
    const { id, sex, birthYear } = table.at;
    if (looksLikeFideXml(source.head)) await readFideXml(source, this.add);
    else if (id !== undefined && sex !== undefined) {
      refuseRowsAbove(
        table,
        (cells) => /^\d+$/.test(cells[id] ?? "") && parseSex(cells[sex] ?? "")! >= 0,
      );
      await readRows(table, (row) => {
        const born = birthYear === undefined ? MISSING : parseYear(row.text(birthYear));
        this.add(
          parseId(row.text(id)),
          parseSex(row.text(sex)) ?? refuseValue(table, row, sex, "A sex is M or F, or empty."),
          born ?? refuseValue(table, row, birthYear!, "A birth year has four digits, or is empty."),
        );
      });
    } else if (looksLikeFideText(source.head)) {
      await new FideTextScanner(source.name, this.add).read(source.chunks);
    } else if (required || id !== undefined || sex !== undefined) {
      refuseHeader(
        table,
        "this is not a player list",
        "Give a FIDE list, or a table of fideId, sex and birthYear.",
      );
    } else return false;
    return true;
  }
}
