// Cuts PGN into games. Tags are read, and the main line is only hashed, to tell repeated games.
import type { Collector } from "./collector";
import { isUndecoded, STATE_ENCODING } from "../formats/decode";
import { limits } from "../formats/limits";
import { Scanner } from "../formats/lines";
import { simplify } from "../formats/table";
import { IS_SHIFT, KINDS, START } from "./main-line";
import { addGame, noTags, Tag, type Tags, USED } from "./pgn-tags";

const [LF, CR, SPACE, QUOTE, PERCENT, STAR, SEMICOLON, TAG_OPEN, TAG_CLOSE, OPEN, CLOSE] =
  Buffer.from('\n\r "%*;[]{}');
const [VARIATION, END_OF_VARIATION, UNKNOWN] = Buffer.from("()?");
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

const hashOf = (name: string): number => Buffer.from(name).reduce(stir, 1);
const TAG_BY_HASH = new Map(USED.map((name, tag: Tag) => [hashOf(name), tag]));
/** With the result, these are the seven standard tags, which tell one game from another. */
const STANDARD = new Set(["Event", "Site", "Date", "Round", "White", "Black"].map(hashOf));
const [WHITE, BLACK] = ["White", "Black"].map(hashOf);

/** The main line of a game that has none, hashed: nothing, or the dash of 0-1. */
const NO_MOVES = [0, stir(0, "-".charCodeAt(0))];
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
  /**
   * Two lanes each for the standard tags, the main line and the other tags. Tags are hashed one by
   * one and added, so that their order does not matter.
   */
  private readonly hashes = new Int32Array(6);
  private namedPlayers = 0;
  /** How many variations are open, and the main line's hash from before the first. */
  private depth = 0;
  private readonly mainLine = new Int32Array(2);
  /** The comments that stand before any move. */
  private earlyComments = "";
  /** The values of the tags to keep, and each hashed name's place among them (-1 for none). */
  private kept: (string | undefined)[] = [];
  private readonly placeOfKept = new Map<number, number>();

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
    if (at > from && bytes[from] !== UNKNOWN) {
      const lane = STANDARD.has(name) ? 0 : 4;
      this.hashes[lane] += scramble(first);
      this.hashes[lane + 1] += scramble(second);
      if (name === WHITE || name === BLACK) this.namedPlayers++;
    }
    if (this.games.keepers.length) this.noteKept(name, bytes, start, from, at);
    if (used !== undefined)
      this.keep(used, bits > 127 ? bytes.toString("utf8", from, at) : this.text.slice(from, at));
    return skipSpaces(bytes, skipSpaces(bytes, at + 1) + 1);
  }

  /** Holds a tag's value, which lies between `from` and `to`, if the user asked to keep it. */
  private noteKept(name: number, bytes: Buffer, start: number, from: number, to: number): void {
    if (!this.placeOfKept.has(name)) {
      const written = simplify(this.text.slice(start, from));
      const place = this.games.keepers.findIndex((keeper) => simplify(keeper.name) === written);
      this.placeOfKept.set(name, place);
    }
    const place = this.placeOfKept.get(name)!;
    if (place < 0) return;
    const value = bytes.toString("utf8", from, to).replace(/\\(["\\])/g, "$1");
    if (isUndecoded(value))
      this.fail(
        `${this.games.keepers[place].name} is "${value}", which cannot be decoded. ${STATE_ENCODING}`.trim(),
      );
    this.kept[place] ??= value;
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

  private get hasMoves(): boolean {
    return this.hashes[2] !== NO_MOVES[0] && this.hashes[2] !== NO_MOVES[1];
  }

  /** Hashes the main line, up to the end of the text's line or the next tag. */
  private readMoves(bytes: Buffer, at: number): number {
    for (; ; at++) {
      at = this.comment ? this.readComment(bytes, at) : this.readPlain(bytes, at);
      const byte = bytes[at];
      if (byte === LF || byte === CR) return at;
      if (this.comment) {
        if (byte === CLOSE) [this.comment, this.swallowed] = [0, false];
        else if (this.swallowed) this.openComment();
      } else if (byte === OPEN) this.comment = this.line;
      else if (byte === SEMICOLON) return this.noteComment(at, endOfLine(bytes, at));
      else if (opensTag(bytes, at)) return at;
      else {
        const { hashes, mainLine } = this;
        this.ending = (this.ending << 8) | byte;
        if (byte === VARIATION && this.depth++ === 0)
          [mainLine[0], mainLine[1]] = [hashes[2], hashes[3]];
        if (byte === END_OF_VARIATION && this.depth > 0 && --this.depth === 0)
          hashes.set(mainLine, 2);
      }
    }
  }

  /** Goes on to a brace or the end of the line. */
  private readComment(bytes: Buffer, from: number): number {
    let at = from;
    while (bytes[at] !== CLOSE && bytes[at] !== OPEN && bytes[at] !== LF && bytes[at] !== CR) at++;
    return this.noteComment(from, at);
  }

  private noteComment(from: number, to: number): number {
    if (this.tagLine && !this.hasMoves) this.earlyComments += ` ${this.text.slice(from, to)}`;
    return to;
  }

  /** Most of a file passes here. Bytes are masked out, because a branch on them is hard to predict. */
  private readPlain(bytes: Buffer, at: number): number {
    const kinds = KINDS;
    const shift = IS_SHIFT;
    const start = at;
    let first = this.hashes[2];
    let second = this.hashes[3];
    let before = START;
    for (let kind = kinds[bytes[at]]; kind !== 0; kind = kinds[bytes[++at]]) {
      const counts = -(kind & before) >> 31;
      before = kind >> shift;
      first ^= (first ^ stir(first, bytes[at])) & counts;
      second ^= (second ^ gather(second, first)) & counts;
    }
    this.hashes[2] = first;
    this.hashes[3] = second;
    this.noteEnding(bytes, start, at);
    return at;
  }

  /** Moves the last bytes of a stretch, spaces apart, into `ending`. */
  private noteEnding(bytes: Buffer, start: number, end: number): void {
    let from = end;
    for (let found = 0; from > start && found < 4; from--) if (bytes[from - 1] > SPACE) found++;
    for (; from < end; from++)
      if (bytes[from] > SPACE) this.ending = (this.ending << 8) | bytes[from];
  }

  /** Where the players have no names, the standard tags may not tell games apart, so all count. */
  private isNew(halves: number): boolean {
    const { hashes } = this;
    const others = this.namedPlayers < 2 ? 1 : 0;
    return this.seen.isNew(
      hashes[0] + hashes[2] + others * hashes[4] + halves,
      hashes[1] + hashes[3] + others * hashes[5],
    );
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
    this.namedPlayers = this.depth = 0;
    this.earlyComments = "";
    if (this.kept.length) this.kept = [];
    this.ending = 0;
    this.gameBytes = 0;
    this.gameLine = this.line;
  }

  private addGame(): void {
    const { games, hasMoves, ending } = this;
    const endsWith = (ending & 0xff) === HALF ? 1 : ENDINGS.indexOf(ending & 0xffffff);
    // Unless the game goes on to its end, the broken tag may have cost it more than that tag.
    if (this.brokenLine && endsWith < 0 && (ending & 0xff) !== STAR)
      this.brokenTag(this.brokenLine);
    if (this.contradicts) return games.drop("two different results, or ratings of one player");
    const isNew = (halves: number): boolean => this.isNew(halves);
    const halves = addGame(this.tags, { hasMoves, comment: this.earlyComments, isNew }, games);
    if (halves === undefined) return;
    games.keepers.forEach((keeper, place) => keeper.set(games.size - 1, this.kept[place]));
    if (ending && endsWith !== halves)
      games.remark("Counted by the Result tag, though the moves are cut off or end otherwise");
    if (!hasMoves) games.remark("Counted, though no moves are given");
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
