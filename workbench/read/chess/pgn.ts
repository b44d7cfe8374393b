// Cuts PGN into games. Tags are read, and moves are only hashed, to tell repeated games.
import type { Collector } from "./collector";
import { STATE_ENCODING } from "../formats/decode";
import { limits } from "../formats/limits";
import { Scanner } from "../formats/lines";
import { addGame, noTags, Tag, type Tags, USED } from "./pgn-tags";

const [LF, CR, SPACE, QUOTE, PERCENT, STAR, SEMICOLON, TAG_OPEN, TAG_CLOSE, OPEN, CLOSE] =
  Buffer.from('\n\r "%*;[]{}');
const IS_PLAIN = new Uint8Array(256).map((_, byte) =>
  Number(byte < 128 && ![LF, CR, SEMICOLON, TAG_OPEN, OPEN].includes(byte)),
);
const RESULTS = ["0-1", "1/2-1/2", "1-0"];
const ENDINGS = RESULTS.map((result) => Buffer.from(result.slice(-3)).readUIntBE(0, 3));
/** The last byte of ½. */
const HALF = 0xbd;
/** A collection may mix encodings, and then one name's accented letters come in several forms. */
const ACCENTED = /[\u0080-\u02ff\u2000-\u2122\ufffd]/g;
/** The bytes of a byte-order mark, in a collection read as UTF-8 and in one read as Windows-1252. */
const MARKS = ["\uFEFF", "ï»¿"].map((mark) => Buffer.from(mark).toString("latin1"));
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

const TAG_BY_HASH = new Map(USED.map((name, tag: Tag) => [Buffer.from(name).reduce(stir, 1), tag]));

/** The moves of a game that has none, hashed: nothing, or only a result. ½-½ leaves its dash. */
const NO_MOVES = ["", "-", ...RESULTS].map((text) => Buffer.from(text).reduce(stir, 0));
const USED_TAG = new RegExp(`\\[\\s*(${USED.join("|")})\\b`);

/** Names may come in any encoding, but a game cannot be counted without these. */
const NEEDED = new Set([Tag.Result, Tag.WhiteElo, Tag.BlackElo, Tag.WhiteFideId, Tag.BlackFideId]);
/** Bytes that could not be decoded, or the letters with which a sign in UTF-8 starts in Windows-1252. */
const GARBLED = /[\uFFFDÂâ]/;

export class PgnScanner extends Scanner {
  private tags: Tags = noTags();
  /** The hashed name of the game's first tag. */
  private firstTag = 0;
  /** The lines of its latest tag, and of a broken one; 0 for none. */
  private tagLine = 0;
  private brokenLine = 0;
  private contradicts = false;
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
      if (bytes[at] > 127) at += MARKS.find((mark) => this.text.startsWith(mark, at))?.length ?? 0;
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
    const start = at;
    let name = 1;
    for (at = skipSpaces(bytes, at + 1); bytes[at] > QUOTE; at++) name = stir(name, bytes[at]);
    const from = skipSpaces(bytes, at) + 1;
    if (bytes[from - 1] !== QUOTE) return this.skipBrokenTag(bytes, start);
    let first = name;
    let second = name;
    let bits = 0;
    for (at = from; bytes[at] !== QUOTE || !this.closesTag(bytes, at); at++) {
      const byte = bytes[at];
      if (byte === LF || byte === CR) return this.skipBrokenTag(bytes, start);
      bits |= byte;
      second = gather(second, (first = stir(first, byte)));
    }
    if (bits > 127) {
      first = second = name;
      for (const byte of Buffer.from(bytes.toString("utf8", from, at).replace(ACCENTED, "")))
        second = gather(second, (first = stir(first, byte)));
    }
    const used = TAG_BY_HASH.get(name);
    if (this.ending || this.startsAnother(name, used)) this.endGame();
    if (!this.tagLine) this.firstTag = name;
    this.tagLine = this.line;
    this.hashes[0] += scramble(first);
    this.hashes[1] += scramble(second);
    if (used !== undefined)
      this.keep(used, bits > 127 ? bytes.toString("utf8", from, at) : this.text.slice(from, at));
    return skipSpaces(bytes, skipSpaces(bytes, at + 1) + 1);
  }

  /** Without moves, another game shows by a tag that comes again: the first, or after an empty line. */
  private startsAnother(name: number, used: Tag | undefined): boolean {
    if (name === this.firstTag && this.tags[Tag.Result] !== undefined) return true;
    if (used === undefined || this.tags[used] === undefined) return false;
    return used === Tag.Event || (used !== Tag.WhiteFideId && this.line > this.tagLine + 1);
  }

  private keep(tag: Tag, value: string): void {
    const earlier = this.tags[tag];
    if (NEEDED.has(tag) && GARBLED.test(value))
      this.fail(`${USED[tag]} is "${value}", which cannot be decoded. ${STATE_ENCODING}`.trim());
    if (earlier === undefined) this.tags[tag] = value;
    else if (earlier === value) return;
    else if (tag === Tag.WhiteFideId) this.tags[Tag.SecondId] = value;
    else this.contradicts ||= /Result|Elo/.test(USED[tag]);
  }

  private skipBrokenTag(bytes: Buffer, start: number): number {
    const end = endOfLine(bytes, start);
    const rest = this.text.slice(start, end);
    if (USED_TAG.test(rest) || (this.ending && !rest.includes('"'))) this.brokenTag(this.line);
    if (this.ending) this.endGame();
    this.tagLine = this.brokenLine = this.line;
    return end;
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

  private brokenTag(line: number): never {
    this.fail(
      'this tag is broken. A tag looks like [Name "value"]. Mend it, or check that the file is whole.',
      line,
    );
  }

  /** Hashes moves, without spaces and comments, up to the line's end or the next tag. */
  private readMoves(bytes: Buffer, at: number): number {
    for (; ; at++) {
      if (!this.comment) at = this.readPlain(bytes, at);
      const byte = bytes[at];
      if (byte === LF || byte === CR) return at;
      if (this.comment) {
        if (byte === CLOSE) [this.comment, this.swallowed] = [0, false];
        else if (byte === OPEN && this.swallowed) this.openComment();
      } else if (byte === OPEN) this.comment = this.line;
      else if (byte === SEMICOLON) return endOfLine(bytes, at);
      else if (opensTag(bytes, at)) return at;
      else {
        const { hashes } = this;
        this.ending = (this.ending << 8) | byte;
        if (byte < 128) hashes[3] = gather(hashes[3], (hashes[2] = stir(hashes[2], byte)));
      }
    }
  }

  /** Most of a file passes here. Spaces are masked out, because a branch on them is hard to predict. */
  private readPlain(bytes: Buffer, at: number): number {
    let first = this.hashes[2];
    let second = this.hashes[3];
    let ending = this.ending | 0;
    for (let byte = bytes[at]; IS_PLAIN[byte]; byte = bytes[++at]) {
      const counts = (SPACE - byte) >> 31;
      ending = (ending << (8 & counts)) | (byte & counts);
      first ^= (first ^ stir(first, byte)) & counts;
      second ^= (second ^ gather(second, first)) & counts;
    }
    this.hashes[2] = first;
    this.hashes[3] = second;
    this.ending = ending;
    return at;
  }

  private openComment(): never {
    this.fail("a comment opens here and never closes. Add the missing }.", this.comment);
  }

  private endGame(): void {
    if (this.tagLine) this.addGame();
    this.tags = noTags();
    this.tagLine = this.brokenLine = 0;
    this.contradicts = false;
    this.hashes.fill(0);
    this.ending = 0;
    this.gameBytes = 0;
    this.gameLine = this.line;
  }

  private addGame(): void {
    const { games, hashes, ending } = this;
    const endsWith = (ending & 0xff) === HALF ? 1 : ENDINGS.indexOf(ending & 0xffffff);
    // Unless the game goes on to its end, the broken tag may have cost it more than that tag.
    if (this.brokenLine && endsWith < 0 && (ending & 0xff) !== STAR)
      this.brokenTag(this.brokenLine);
    if (!this.seen.isNew(hashes[0] + hashes[2], hashes[1] + hashes[3]))
      return games.drop("a repeat of an earlier game");
    if (this.contradicts) return games.drop("two different results, or ratings of one player");
    const halves = addGame(this.tags, games);
    if (halves === undefined) return;
    if (ending && endsWith !== halves)
      games.remark("Counted by the Result tag, though the moves are cut off or end otherwise");
    if (NO_MOVES.includes(hashes[2])) games.remark("Counted, though no moves are given");
    if (this.brokenLine) games.remark("Counted despite a broken tag that is not needed");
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
