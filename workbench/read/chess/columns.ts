// The roles that columns play in a table of games, and the options that state them and their codes.
import { HIGHEST_RATING, LOWEST_RATING } from "../../../lib/chess/games";
import { InputError, refuse } from "../../../lib/basics/errors";
import { type Headers, namesakes, refuseHeader, type Table } from "../formats/table";
import * as values from "../formats/values";
import { translator } from "../formats/codes";
import { addTo } from "../formats/settings";
import type { Columns as StatedColumns, Stated } from "../formats/stated";
import { parseDate } from "./dates";
import { parsePair, parseRating, parseScore } from "./game-values";

export interface Kind {
  parse?: (text: string) => number | undefined;
  /** What a value may be. */
  rule?: string;
}

const rating: Kind = {
  parse: parseRating,
  rule: `A rating is a whole number from ${LOWEST_RATING} to ${HIGHEST_RATING}, or empty.`,
};
const sex: Kind = {
  parse: values.parseSex,
  rule: "A sex is M or F (or m, w, male, female), or empty.",
};
const year: Kind = { parse: values.parseYear, rule: "A year has four digits." };
const age: Kind = {
  parse: (text) => (values.isMissing(text) ? values.MISSING : values.parseDecimal(text)),
  rule: "An age is a number of years.",
};

const sided = (colour: string, ...things: string[]): string[] =>
  things.flatMap((thing) => [colour[0] + thing, colour + thing, thing + colour, thing + colour[0]]);
const role = (headers: string[], kind: Kind = {}): Kind & { headers: string[] } => ({
  headers,
  ...kind,
});

export const ROLES = {
  score: role(
    ["whitescore", "wscore", "scorewhite", "result", "whiteresult", "score", "wresult", "winner"],
    {
      parse: parseScore,
      rule: "A score is White's: 1, 0.5 or 0, or 1-0, 1/2-1/2 or 0-1, or white, draw or black, or empty.",
    },
  ),
  whiteRating: role(sided("white", "elo", "rating", "rtg"), rating),
  blackRating: role(sided("black", "elo", "rating", "rtg"), rating),
  pair: role(["pair"], {
    parse: parsePair,
    rule: "A pair is MM, FM, MF or FF (White's sex first), or empty.",
  }),
  whiteSex: role(sided("white", "sex", "gender"), sex),
  blackSex: role(sided("black", "sex", "gender"), sex),
  date: role(["date", "gamedate", "year", "utcdate", "eventdate"], { ...year, parse: parseDate }),
  event: role(["event", "tournament"]),
  whiteId: role(sided("white", "fideid", "id")),
  blackId: role(sided("black", "fideid", "id")),
  whiteBirthYear: role(sided("white", "birthyear", "born"), year),
  blackBirthYear: role(sided("black", "birthyear", "born"), year),
  // Not wAge: in lower case that is a wage.
  whiteAge: role(["whiteage", "agewhite"], age),
  blackAge: role(["blackage", "ageblack"], age),
  // These mean what the PGN tags of the same names do.
  site: role(["site", "url"]),
  eventDate: role(["eventdate"]),
  eventType: role(["eventtype", "timeclass"]),
  broadcastName: role(["broadcastname"]),
  timeControl: role(["timecontrol"]),
  termination: role(["termination"]),
  variant: role(["variant", "rules"]),
  fen: role(["fen"]),
  moves: role(["moves", "movetext", "an", "plycount"]),
};

export type Role = keyof typeof ROLES;

/** The roles in a list of the games' players. */
const LIST_ROLES = { id: {} as Kind, sex, birthYear: year };
type ListRole = keyof typeof LIST_ROLES;
const KINDS: Record<Role | ListRole, Kind> = { ...ROLES, ...LIST_ROLES };

/** The header of each column that has none of the usual names, or its position as "#3". */
export type Columns = StatedColumns<Role | ListRole>;

/** What a column's own codes mean, as in { whiteSex: { 0: "M", 1: "F" } }. */
export type Codes = Partial<Record<Role | ListRole, Record<string, string | number>>>;

function checkRole(role: string): asserts role is Role | ListRole {
  if (!Object.hasOwn(KINDS, role))
    refuse("A column's role", role, `one of ${Object.keys(KINDS).join(", ")}`);
}

/** Parts the entries for tables of games from those for player lists. */
export function splitColumns(columns: Columns): {
  ofGames: StatedColumns<Role>;
  ofLists: StatedColumns<ListRole>;
} {
  Object.keys(columns).forEach(checkRole);
  const among = (roles: object): Columns =>
    Object.fromEntries(Object.entries(columns).filter(([role]) => role in roles));
  return { ofGames: among(ROLES), ofLists: among(LIST_ROLES) };
}

export const GAME_HEADERS = Object.fromEntries(
  Object.entries(ROLES).map(([role, { headers }]) => [role, headers]),
) as Headers<Role>;

/** Gives the headers to look for: those that the user has stated, and then the usual ones. */
export const headersOf = <Own extends string>(
  usual: Headers<Own>,
  stated: Stated<Own>,
): Headers<Own> =>
  Object.fromEntries(
    (Object.keys(usual) as Own[]).map((role) => [role, stated.headersFor(role, usual[role])]),
  ) as Headers<Own>;

export function checkCodes(codes: Codes): void {
  for (const [role, meanings] of Object.entries(codes)) {
    checkRole(role);
    if (!meanings || typeof meanings !== "object")
      refuse(`codes.${role}`, meanings, "written { code: meaning }");
    const { parse, rule } = KINDS[role];
    const translate = translator(meanings);
    for (const [code, meaning] of Object.entries(meanings)) {
      if (parse && parse(String(meaning)) === undefined)
        throw new InputError(`The code "${code}" of ${role} cannot mean "${meaning}". ${rule}`);
      if (translate(code) !== String(meaning))
        throw new InputError(`The code "${code}" of ${role} has two meanings. Give it one.`);
    }
  }
}

/** Gives the table with only the roles that it has as a table of games, and those that were stated. */
export function gameColumns(
  found: Table<Role>,
  stated: Stated<Role>,
  columns: Columns,
): { table: Table<Role>; own: Set<Role> } {
  const roles = (Object.keys(found.at) as Role[]).filter((role) => role in ROLES);
  const own = new Set(roles.filter((role) => stated.columnsIn(found, role).length));
  const hasOwnSexes = !own.has("pair") && (own.has("whiteSex") || own.has("blackSex"));
  const used = roles.filter((role) => role !== "pair" || !hasOwnSexes);
  const table = { ...found, at: Object.fromEntries(used.map((role) => [role, found.at[role]])) };
  checkGameColumns(table, columns);
  return { table, own };
}

function checkGameColumns(table: Table<Role>, columns: Columns): void {
  const { at, header } = table;
  const wanted = new Set(["score", "whiteRating", "blackRating"]);
  if (at.pair === undefined && (at.whiteSex ?? at.blackSex) !== undefined)
    wanted.add("whiteSex").add("blackSex");
  const missing = [...wanted].filter((role) => !(role in at));
  // Pairing lists call both ratings Rtg.
  const ratings = header.flatMap((name, column) =>
    /^(rtg|elo|rating)/i.test(name) ? `#${column + 1}` : [],
  );
  const likely: Columns =
    ratings.length === 2 ? { whiteRating: ratings[0], blackRating: ratings[1] } : {};
  if (missing.length) {
    const settings = missing.map((role) => `${role}=${likely[role as Role] ?? "HEADER"}`);
    refuseHeader(
      table,
      `no column for ${missing.join(", ")}`,
      "A table of games needs WhiteScore, wElo and bElo, and pair for the sexes. Rename the columns, or name each " +
        `by its header or position (#3 is the third): ${addTo("columns", ...settings)}.`,
      missing[0],
    );
  }
  for (const [role, column] of Object.entries(at)) {
    const places = namesakes(table, column);
    if (places.length === 1 || [columns[role as Role]].flat().includes(`#${column + 1}`)) continue;
    refuseHeader(
      table,
      `two columns are called ${header[column]} (${places.join(" and ")})`,
      `Rename one, or give the position of the right one. For the first, ${addTo("columns", `${role}=${places[0]}`)}.`,
    );
  }
  if (at.whiteRating === at.blackRating)
    refuseHeader(table, "both ratings are given one column", "Name one for each.");
}
