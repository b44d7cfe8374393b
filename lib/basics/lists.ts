/** Gives the sum of the values, which is 0 if there are none. */
export const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/**
 * Gives the whole numbers from 0 up to, but not including, `length`.
 * @example
 * range(3); // [0, 1, 2]
 */
export function range(length: number): number[] {
  // Array.from takes several times as long.
  const list: number[] = [];
  for (let index = 0; index + 1 <= length; index++) list.push(index);
  return list;
}

/**
 * Gives the items that share each key. Keys and items keep the order in which they came.
 * @example
 * groupBy([1, 2, 3], (n) => n % 2); // Map { 1 => [1, 3], 0 => [2] }
 */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * Gives the indices that put `keys` in rising order, by a counting sort. Every key must be below
 * `limit`. Ties keep the order that they have in `within`, an earlier result, or else in `keys`.
 * @example
 * orderBy(Uint32Array.of(2, 0, 1), 3); // [1, 2, 0]
 */
export function orderBy(keys: Uint32Array, limit: number, within?: Uint32Array): Uint32Array {
  // Each key starts after all the smaller ones, so count those first.
  const nextPlace = new Uint32Array(limit + 1);
  for (let index = 0; index < keys.length; index++) nextPlace[keys[index] + 1]++;
  for (let key = 0; key < limit; key++) nextPlace[key + 1] += nextPlace[key];
  const order = new Uint32Array(keys.length);
  for (let step = 0; step < keys.length; step++) {
    const index = within ? within[step] : step;
    const place = nextPlace[keys[index]]++;
    order[place] = index;
  }
  return order;
}

/** Says whether an object with these keys may list them in another order than they were written. */
export const losesOrder = (keys: string[]): boolean =>
  keys.length > 1 && keys.some((key) => /^(0|[1-9]\d*)$/.test(key) && Number(key) < 2 ** 32 - 1);
