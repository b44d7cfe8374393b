// FIDE's rating lists: fixed-width text in its many layouts, and XML.
import { InputError } from "../../../lib/basics/errors";
import { limits } from "../formats/limits";
import { CR, LF, Scanner } from "../formats/lines";
import type { Source } from "../formats/chunks";
import { parseRating } from "./game-values";
import { isMissing, MAN, MISSING, parseId, parseSex, parseYear, WOMAN } from "../formats/values";

/** This is what only the head count needs of a player, so it is read on demand. */
export interface Standing {
  /** The list's first rating, which is the standard one where it has several. */
  rating: number;
  federation: string;
  active: boolean;
}

export type OnPlayer = (
  id: string,
  sex: number,
  birthYear: number,
  standing: () => Standing,
) => void;

/** FIDE's flags are w for a woman, i for inactive and n for new. */
export const isActiveFlag = (flags: string): boolean | undefined =>
  isMissing(flags) || /^[win]+$/i.test(flags.trim()) ? !/i/i.test(flags) : undefined;

const HEADER = /^\s*id[ _]?(number|no)?\s+name\s/i;
const ID = /^\s*(\d+)\s/;
/** The federation, and the rest of the row. Columns drift, so from there on we go by words. */
const TAIL = /\s([A-Z][A-Za-z]{2})(?=\s+(?:[MF]\s|[MF]$|\d)|\s*$)(.*)$/;
const NAME_ENDS = 40;

export function looksLikeFideText(head: Buffer): boolean {
  const lines = head
    .toString("latin1", 0, 4096)
    .trim()
    .split(/[\r\n]+/, 5);
  const isRow = (line: string): boolean => ID.test(line) && TAIL.test(line.slice(NAME_ENDS));
  return lines.some((line) => !line.includes("\t") && (HEADER.test(line) || isRow(line)));
}

/** Two-digit years stopped before 2010, so 00 to 09 are this century's. */
function birthYearOf(text: string): number {
  const short = /^[\d ]{2}\.[\d ]{2}\.(\d\d)$/.exec(text);
  if (!short) return parseYear(text) ?? MISSING;
  return text === "00.00.00" ? MISSING : Number(short[1]) + (Number(short[1]) < 10 ? 2000 : 1900);
}

export class FideTextScanner extends Scanner {
  private header = "";
  private started = false;

  constructor(
    name: string,
    private readonly onPlayer: OnPlayer,
  ) {
    super(name);
  }

  scan(bytes: Buffer, end: number): number {
    for (let start = 0, at = 0; at < end; at++) {
      if (bytes[at] !== LF && bytes[at] !== CR) continue;
      this.readLine(bytes.toString("utf8", start, at));
      if (bytes[at] === CR && bytes[at + 1] === LF) at++;
      start = at + 1;
      this.line++;
    }
    return end;
  }

  private readLine(line: string): void {
    if (HEADER.test(line)) this.header = line.toLowerCase();
    if (HEADER.test(line) || !/\w/.test(line) || (!this.started && !/^\s*\d/.test(line))) return;
    this.started = true;
    // Names hold things like "RAJ M" too, so the search starts near the federation's column.
    const from = Math.max(NAME_ENDS, this.header.search(/\b(fed|country)/) - 3);
    const id = ID.exec(line)?.[1];
    const [, federation, rest] = TAIL.exec(line.slice(from, 1000)) ?? [];
    if (id === undefined || rest === undefined) {
      this.fail(
        "this is not a row of a FIDE list (id, name, federation...). Mend it, or get a fresh copy.",
      );
    }
    const words = rest.trim().split(/\s+/);
    const flags = /^[a-z]+$/.test(words.at(-1)!) ? words.pop()! : "";
    const listed = parseSex(words.find((word) => /^[MF]$/.test(word)) ?? "")!;
    // Besides w and wi, the list of January 2001 marks women with wn and win.
    const sex = /\bsex\b/.test(this.header) ? listed : flags.startsWith("w") ? WOMAN : MAN;
    // A bare year looks like a rating, so it counts only at the end, and from the birthday's column on.
    const column = this.header.search(/\b(b-day|born|birthday)/);
    const bare =
      column >= 0 && /^\d{4}$/.test(words.at(-1)!) && line.lastIndexOf(words.at(-1)!) >= column - 2;
    const birthday = /[\d ]{2}\.[\d ]{2}\.\d{2,4}/.exec(rest)?.[0] ?? (bare ? words.at(-1)! : "");
    this.onPlayer(parseId(id), sex, birthYearOf(birthday), () => ({
      rating: this.ratingIn(rest),
      federation,
      active: !flags.includes("i"),
    }));
  }

  /** A player may have no standard rating, so a number counts only left of the column of games. */
  private ratingIn(rest: string): number {
    const found = /(?<![\d.])\d{3,4}(?![\d.])/.exec(rest);
    const games = this.header.search(/\b(sgm|gms|gm|games)\b/);
    const restStarts = this.header.search(/\b(fed|country)/) + 3;
    if (!found || (games >= 0 && restStarts + found.index >= games)) return MISSING;
    return parseRating(found[0]) ?? this.fail(`the rating is ${found[0]}. Get a fresh copy.`);
  }
}

export const looksLikeFideXml = (head: Buffer): boolean =>
  /<playerslist[\s>]/i.test(head.toString("latin1", 0, 4096));

export async function readFideXml({ name, chunks }: Source, onPlayer: OnPlayer): Promise<void> {
  const { SaxesParser } = await import("saxes");
  const parser = new SaxesParser();
  const fail = (message: string): never => {
    throw new InputError(`${name}, line ${parser.line}: ${message} Mend it, or get a fresh copy.`);
  };
  let fields = new Map<string, string>();
  let text = "";
  let sinceTag = 0;
  parser.on("error", ({ message }) =>
    fail(`the XML is damaged: ${message.replace(/^[\d:]+ /, "")}`),
  );
  parser.on("opentag", () => ([text, sinceTag] = ["", 0]));
  parser.on("text", (part) => (text += part));
  parser.on("closetag", (tag) => {
    fields.set(tag.name, text.trim());
    if (tag.name !== "player") return;
    const [id, sex, birthday] = ["fideid", "sex", "birthday"].map((key) => fields.get(key) ?? "");
    const flagged = fields.get("flag")?.startsWith("w") ? WOMAN : MAN;
    const known = fields.has("sex")
      ? (parseSex(sex) ?? fail(`the sex is "${sex.slice(0, 40)}".`))
      : flagged;
    const [rating, federation, flags] = ["rating", "country", "flag"].map(
      (key) => fields.get(key) ?? "",
    );
    onPlayer(parseId(id), known, birthYearOf(birthday), () => ({
      rating: parseRating(rating) ?? fail(`the rating is "${rating.slice(0, 40)}".`),
      federation,
      active: !flags.includes("i"),
    }));
    fields = new Map();
  });
  for await (const chunk of chunks) {
    if ((sinceTag += chunk.length) > limits.record) fail("an element runs on for megabytes.");
    // Names are not used, so their encoding does not matter.
    parser.write(chunk.toString("latin1"));
  }
  parser.close();
}
