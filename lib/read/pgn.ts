// PGN: tags are read, and moves are only hashed, to tell repeated games.
import type { Collector } from "./collector";
import { limits } from "./limits";
import { CR, decode, LF, Scanner } from "./lines";
import { MISSING, parseId, parseMonth, parseRating } from "./values";

const [SPACE, PERCENT, SEMICOLON, BRACKET, OPEN, CLOSE] = Buffer.from(" %;[{}");
const RESULTS = ["0-1", "1/2-1/2", "1-0"];
/** A value ends at the first quote before a closing bracket, so bare quotes may stand inside it. */
const TAG = /\s*\[\s*([\w+#=:-]+)\s*"(.*?)"\s*\](?=\s*(?:$|\[\s*\w+\s*"|[\d{;*]))/sy;

export const looksLikePgn = (head: Buffer): boolean =>
  /^[ \t]*\[\s*(Event|Site|Date|White|Black|Result)\s*".*"\s*\]/m.test(head.toString("latin1"));

/** The games met so far, as 64-bit hashes. In shards, because one Set holds 16 million at most. */
export class SeenGames {
  private readonly shards = Array.from({ length: 2048 }, () => new Set<number>());

  isNew(first: number, second: number): boolean {
    const shard = this.shards[first >>> 21];
    return shard.size < shard.add((first & 0x1fffff) * 2 ** 32 + (second >>> 0)).size;
  }
}

const mix = (hash: number, value: number, prime: number): number => {
  const mixed = Math.imul(hash ^ value, prime);
  return mixed ^ (mixed >>> 15);
};
const FIRST = 0x9e3779b1 | 0;
const SECOND = 0x85ebca6b | 0;

export class PgnScanner extends Scanner {
  private tags = new Map<string, string>();
  private hasMoves = false;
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
    for (let at = 0; at < end; at++, this.line++) {
      const start = at;
      // Joined files leave byte-order marks in the middle.
      if (bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) at += 3;
      while (bytes[at] <= SPACE && bytes[at] !== LF && bytes[at] !== CR) at++;
      if (this.comment)
        this.swallowed ||= bytes.toString("latin1", at, at + 8) === '[Event "' && at + 8 < end;
      else if (bytes[at] === BRACKET) at = this.readTags(bytes, at);
      at =
        bytes[start] === PERCENT && !this.comment
          ? endOfLine(bytes, at)
          : this.readMoves(bytes, at);
      if (bytes[at] === CR && bytes[at + 1] === LF) at++;
      if ((this.gameBytes += at - start) > limits.record) this.tooLong(this.gameLine);
    }
    return end;
  }

  /** Reads the tags that start a line, and returns where they end. */
  private readTags(bytes: Buffer, at: number): number {
    const end = endOfLine(bytes, at);
    const text = bytes.toString("latin1", at, end);
    let done = 0;
    while (done < text.length) {
      TAG.lastIndex = done;
      const match = TAG.exec(text);
      if (!match) break;
      const [whole, name, raw] = match;
      if (this.hasMoves || this.tags.has(name)) this.endGame();
      const value = /[\x80-\xff]/.test(raw)
        ? decode(Buffer.from(raw, "latin1"), 0, raw.length)
        : raw;
      this.tags.set(name, value);
      let [first, second] = [1, 2];
      for (const part of [name, value]) {
        for (let index = 0; index < part.length; index++) {
          first = mix(first, part.charCodeAt(index), FIRST);
          second = mix(second, part.charCodeAt(index), SECOND);
        }
      }
      this.hashes[0] += first;
      this.hashes[1] += second;
      done += whole.length;
    }
    if (done === 0 && !text.startsWith("[%")) {
      this.fail(
        'this tag is broken. A tag looks like [Name "value"]. Mend it, or check that the file is whole.',
      );
    }
    return at + done;
  }

  /** Hashes a line's moves, without spaces and comments, and returns where the line ends. */
  private readMoves(bytes: Buffer, at: number): number {
    let [first, second] = [this.hashes[2], this.hashes[3]];
    let { comment, hasMoves } = this;
    for (let byte = bytes[at]; byte !== LF && byte !== CR; byte = bytes[++at]) {
      if (comment) {
        if (byte === CLOSE) [comment, this.swallowed] = [0, false];
        else if (byte === OPEN && this.swallowed) this.openComment();
      } else if (byte === OPEN) comment = this.line;
      else if (byte === SEMICOLON) at = endOfLine(bytes, at) - 1;
      else if (byte > SPACE) {
        hasMoves = true;
        first = mix(first, byte, FIRST);
        second = mix(second, byte, SECOND);
      }
    }
    this.hashes[2] = first;
    this.hashes[3] = second;
    this.comment = comment;
    this.hasMoves = hasMoves;
    return at;
  }

  private openComment(): never {
    this.fail("a comment opens here and never closes. Add the missing }.", this.comment);
  }

  private endGame(): void {
    if (this.tags.size) this.addGame((name) => this.tags.get(name)?.trim() ?? "");
    this.tags = new Map();
    this.hashes.fill(0);
    [this.hasMoves, this.gameBytes, this.gameLine] = [false, 0, this.line];
  }

  private addGame(tag: (name: string) => string): void {
    const { games, hashes } = this;
    const [white, black] = [parseRating(tag("WhiteElo")), parseRating(tag("BlackElo"))];
    const halves = RESULTS.indexOf(tag("Result").replaceAll("½", "1/2"));
    if (!this.seen.isNew(hashes[0] + hashes[2], hashes[1] + hashes[3]))
      games.drop("a repeat of an earlier game");
    else if (this.tags.has("FEN") || !/^(standard)?$/i.test(tag("Variant")))
      games.drop("not standard chess");
    else if (white === undefined || black === undefined) games.drop("a rating that cannot be one");
    else if (Math.min(white, black, halves) === MISSING) games.add(white, black, halves, 0);
    else if (games.admits(tag("Event"), tag("Site").slice(-4))) {
      const sides = {
        white: { id: parseId(tag("WhiteFideId")) },
        black: { id: parseId(tag("BlackFideId")) },
      };
      games.add(white, black, halves, games.pairByIds(sides.white.id, sides.black.id));
      games.describe(parseMonth(tag("Date") || tag("UTCDate")) ?? MISSING, sides);
    }
  }
}

function endOfLine(bytes: Buffer, at: number): number {
  while (bytes[at] !== LF && bytes[at] !== CR) at++;
  return at;
}
