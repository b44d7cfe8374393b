// PGN: tags are read, and moves are only hashed, to tell repeated games.
import type { Collector } from "./collector";
import { limits } from "./limits";
import { Scanner } from "./lines";
import { MISSING, parseId, parseMonth, parseRating, parseScore } from "./values";

const [LF, CR, SPACE, QUOTE, PERCENT, SEMICOLON, TAG_OPEN, TAG_CLOSE, OPEN, CLOSE] =
  Buffer.from('\n\r "%;[]{}');
const RESULTS = ["0-1", "1/2-1/2", "1-0"];
const ENDINGS = RESULTS.map((result) => Buffer.from(result.slice(-3)).readUIntBE(0, 3));
/** The last byte of ½, and of the \uFFFD that stands for it. */
const HALF = 0xbd;
const WESTERN = /[\u0080-\u02ff\u2000-\u2122\ufffd]/g;
const USED = [
  "Event",
  "Site",
  "Date",
  "UTCDate",
  "Result",
  "WhiteElo",
  "BlackElo",
  "WhiteFideId",
  "BlackFideId",
  "Variant",
  "FEN",
] as const;
type Tags = Partial<Record<(typeof USED)[number], string>>;

/** Where the first line with a well-known tag starts; -1 if there is none. */
export const firstTagAt = (head: Buffer): number =>
  head.toString("latin1").search(/^[ \t]*\[\s*(Event|Site|Date|White|Black|Result)\s*".*"\s*\]/m);

/** The games met so far, as 64-bit hashes. In shards, because one Set holds 16 million at most. */
export class SeenGames {
  private readonly shards = Array.from({ length: 2048 }, () => new Set<number>());

  isNew(first: number, second: number): boolean {
    const shard = this.shards[first >>> 21];
    return shard.size < shard.add((first & 0x1fffff) * 2 ** 32 + (second >>> 0)).size;
  }
}

// Two lanes of hash. The second adds up the first's states, so it remembers where the first forgets.
const stir = (first: number, byte: number): number => Math.imul(first ^ byte, 0x9e3779b1);
const gather = (second: number, first: number): number =>
  Math.imul(second + (first >>> 9), 0x85ebca6b);
const scramble = (hash: number): number => stir(hash ^ (hash >>> 16), 0);

const TAG_BY_HASH = new Map(USED.map((name) => [Buffer.from(name).reduce(stir, 1), name]));

function remembering(
  parse: (text: string) => number | undefined,
): (text?: string) => number | undefined {
  const known = new Map<string, number | undefined>();
  return (text = "") => {
    if (known.size > 100_000) known.clear();
    return known.get(text) ?? known.set(text, parse(text.trim())).get(text);
  };
}
/** A result has two sides: a bare 1 does not say whose it is. */
const parseResult = (text: string): number =>
  /^[^-]+[-–\uFFFD]./.test(text) ? Math.max(MISSING, parseScore(text) ?? MISSING) : MISSING;
const [ratingOf, monthOf, resultOf] = [parseRating, parseMonth, parseResult].map(remembering);

export class PgnScanner extends Scanner {
  private tags: Tags = {};
  private hasTags = false;
  /** The bytes being scanned, as text to take slices of. */
  private text = "";
  /** The last four bytes of the moves; 0 before any. */
  private ending = 0;
  private gameLine = 1;
  private gameBytes = 0;
  /** The line on which the open comment began, or 0; and whether it has swallowed a game's start. */
  private comment = 0;
  private swallowed = false;
  /** Tags are hashed one by one and added, so that their order does not matter. */
  private readonly hashes = new Int32Array(4);

  constructor(
    name: string,
    private readonly games: Collector,
    private readonly seen: SeenGames,
  ) {
    super(name);
  }

  override async read(chunks: Parameters<Scanner["read"]>[0]): Promise<void> {
    await super.read(chunks);
    if (this.comment) this.openComment();
    this.endGame();
  }

  scan(bytes: Buffer, end: number): number {
    this.text = bytes.toString("latin1", 0, end);
    for (let at = 0; at < end; at++, this.line++) {
      const start = at;
      // Joined files leave byte-order marks in the middle.
      if (bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) at += 3;
      at = skipSpaces(bytes, at);
      if (this.comment) this.swallowed ||= this.text.startsWith('[Event "', at);
      if (bytes[start] === PERCENT && !this.comment) at = endOfLine(bytes, at);
      // Joined files put a tag straight after the last move.
      while (bytes[at] !== LF && bytes[at] !== CR) {
        at =
          !this.comment && opensTag(bytes, at)
            ? this.readTag(bytes, at)
            : this.readMoves(bytes, at);
      }
      if (bytes[at] === CR && bytes[at + 1] === LF) at++;
      if ((this.gameBytes += at - start) > limits.record) this.tooLong(this.gameLine);
    }
    return end;
  }

  /** Reads one tag, and returns where the next thing on its line starts. */
  private readTag(bytes: Buffer, at: number): number {
    let name = 1;
    for (at = skipSpaces(bytes, at + 1); bytes[at] > QUOTE; at++) name = stir(name, bytes[at]);
    const from = skipSpaces(bytes, at) + 1;
    if (bytes[from - 1] !== QUOTE) this.brokenTag();
    let first = name;
    let second = name;
    let bits = 0;
    for (at = from; bytes[at] !== QUOTE || !this.closesTag(bytes, at); at++) {
      const byte = bytes[at];
      if (byte === LF || byte === CR) this.brokenTag();
      bits |= byte;
      second = gather(second, (first = stir(first, byte)));
    }
    if (bits > 127) {
      // A name is the same name with the characters that a Windows-1252 copy loses left out.
      first = second = name;
      for (const byte of Buffer.from(bytes.toString("utf8", from, at).replace(WESTERN, "")))
        second = gather(second, (first = stir(first, byte)));
    }
    // Without moves, only a second Event, Date or the like shows that another game has begun.
    const used = TAG_BY_HASH.get(name);
    if (this.ending || (used && this.tags[used] !== undefined)) this.endGame();
    this.hasTags = true;
    this.hashes[0] += scramble(first);
    this.hashes[1] += scramble(second);
    if (used)
      this.tags[used] = bits > 127 ? bytes.toString("utf8", from, at) : this.text.slice(from, at);
    return skipSpaces(bytes, skipSpaces(bytes, at + 1) + 1);
  }

  /** Quotes, escaped or bare, may stand inside a value: only one before the closing bracket ends it. */
  private closesTag(bytes: Buffer, quote: number): boolean {
    const bracket = skipSpaces(bytes, quote + 1);
    if (bytes[bracket] !== TAG_CLOSE) return false;
    const next = skipSpaces(bytes, bracket + 1);
    return (
      bytes[next] === LF ||
      bytes[next] === CR ||
      /^(\[\s*\w+\s*"|[\d{;*])/.test(this.text.slice(next, next + 64))
    );
  }

  private brokenTag(): never {
    this.fail(
      'this tag is broken. A tag looks like [Name "value"]. Mend it, or check that the file is whole.',
    );
  }

  /** Hashes moves, without spaces and comments, up to the line's end or the next tag. */
  private readMoves(bytes: Buffer, at: number): number {
    let first = this.hashes[2];
    let second = this.hashes[3];
    let { comment, ending } = this;
    for (let byte = bytes[at]; byte !== LF && byte !== CR; byte = bytes[++at]) {
      if (comment) {
        if (byte === CLOSE) [comment, this.swallowed] = [0, false];
        else if (byte === OPEN && this.swallowed) this.openComment();
      } else if (byte === OPEN) comment = this.line;
      else if (byte === SEMICOLON) at = endOfLine(bytes, at) - 1;
      else if (byte > SPACE) {
        if (byte === TAG_OPEN && opensTag(bytes, at)) break;
        ending = (ending << 8) | byte;
        if (byte < 128) second = gather(second, (first = stir(first, byte)));
      }
    }
    this.hashes[2] = first;
    this.hashes[3] = second;
    this.comment = comment;
    this.ending = ending;
    return at;
  }

  private openComment(): never {
    this.fail("a comment opens here and never closes. Add the missing }.", this.comment);
  }

  /** The half points that the moves end with; MISSING if they end otherwise. */
  private get endingResult(): number {
    return (this.ending & 0xff) === HALF ? 1 : ENDINGS.indexOf(this.ending & 0xffffff);
  }

  private endGame(): void {
    if (this.hasTags) this.addGame(this.tags);
    this.tags = {};
    this.hasTags = false;
    this.hashes.fill(0);
    this.ending = 0;
    this.gameBytes = 0;
    this.gameLine = this.line;
  }

  private addGame(tags: Tags): void {
    const { games, hashes } = this;
    const white = ratingOf(tags.WhiteElo);
    const black = ratingOf(tags.BlackElo);
    const halves = resultOf(tags.Result)!;
    if (!this.seen.isNew(hashes[0] + hashes[2], hashes[1] + hashes[3]))
      games.drop("a repeat of an earlier game");
    else if (tags.FEN !== undefined || !/^\s*(standard)?\s*$/i.test(tags.Variant ?? ""))
      games.drop("not standard chess");
    else if (white === undefined || black === undefined) games.drop("a rating that cannot be one");
    else if (Math.min(white, black, halves) === MISSING) games.add(white, black, halves, 0);
    else if (games.admits(tags.Event ?? "", tags.Site)) {
      if (this.ending && this.endingResult !== halves)
        games.remark("Counted by the Result tag, though the moves are cut off or end otherwise");
      const sides = {
        white: { id: parseId(tags.WhiteFideId?.trim() ?? "") },
        black: { id: parseId(tags.BlackFideId?.trim() ?? "") },
      };
      games.add(white, black, halves, games.pairByIds(sides.white.id, sides.black.id));
      games.describe(monthOf(tags.Date || tags.UTCDate) ?? MISSING, sides);
    }
  }
}

/** Commands such as [%clk 1:00] are not tags. */
const opensTag = (bytes: Buffer, at: number): boolean =>
  bytes[at] === TAG_OPEN && bytes[at + 1] !== PERCENT;

function skipSpaces(bytes: Buffer, at: number): number {
  while (bytes[at] <= SPACE && bytes[at] !== LF && bytes[at] !== CR) at++;
  return at;
}

function endOfLine(bytes: Buffer, at: number): number {
  while (bytes[at] !== LF && bytes[at] !== CR) at++;
  return at;
}
