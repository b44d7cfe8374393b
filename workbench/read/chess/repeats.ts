// Finds the rows of a table that repeat games of earlier tables. Nothing is held until a second table asks.

/** White's and Black's numbers, the date, the event's number, and White's half points. */
export type Key = [number, number, number, number, number];

function hashOf(key: Key): number {
  let hash = 0;
  for (const part of key) {
    hash = Math.imul(hash ^ part, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

/** A hash table in typed arrays, since a Map holds 16 million at most. Links count games from 1. */
export class Repeats {
  /** The first game of each list, and the game that follows each game; 0 ends a list. */
  private first = new Uint32Array();
  private next = new Uint32Array();
  /** The stretches of games that earlier tables gave, and how many of them are in the lists. */
  private readonly tables: { from: number; to: number }[] = [];
  private listed = 0;
  /** The games that the current table has repeated. They are out of the lists until it ends. */
  private taken: number[] = [];

  constructor(private readonly keyOf: (game: number) => Key) {}

  get hasEarlier(): boolean {
    return this.tables.length > 0;
  }

  endTable(from: number, to: number): void {
    for (const game of this.taken) this.list(game);
    this.taken = [];
    if (to > from) this.tables.push({ from, to });
  }

  /** Whether an earlier table has this game. Each earlier game answers for one row of a table. */
  take(key: Key): boolean {
    if (this.listed < this.tables.length) this.listTables();
    const { first, next } = this;
    const place = hashOf(key) % first.length;
    for (let link = first[place], before = 0; link; before = link, link = next[link]) {
      if (this.keyOf(link - 1).some((part, at) => part !== key[at])) continue;
      if (before) next[before] = next[link];
      else first[place] = next[link];
      this.taken.push(link - 1);
      return true;
    }
    return false;
  }

  private listTables(): void {
    const size = this.tables.at(-1)!.to;
    if (size >= this.next.length) {
      this.first = new Uint32Array(2 * size);
      this.next = new Uint32Array(2 * size);
      this.listed = 0;
    }
    for (const { from, to } of this.tables.slice(this.listed))
      for (let game = from; game < to; game++) this.list(game);
    this.listed = this.tables.length;
  }

  private list(game: number): void {
    const key = this.keyOf(game);
    const [white, black, date] = key;
    if (!white || !black || !date) return;
    const place = hashOf(key) % this.first.length;
    this.next[game + 1] = this.first[place];
    this.first[place] = game + 1;
  }
}
