export const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

export function range(length: number): number[] {
  // Array.from takes several times as long.
  const list: number[] = [];
  for (let index = 0; index + 1 <= length; index++) list.push(index);
  return list;
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Places in order of their keys, which are below `limit`, in linear time. Ties keep their order `within`. */
export function orderBy(keys: Uint32Array, limit: number, within?: Uint32Array): Uint32Array {
  const next = new Uint32Array(limit + 1);
  for (let at = 0; at < keys.length; at++) next[keys[at] + 1]++;
  for (let key = 0; key < limit; key++) next[key + 1] += next[key];
  const order = new Uint32Array(keys.length);
  for (let step = 0; step < keys.length; step++) {
    const at = within ? within[step] : step;
    order[next[keys[at]]++] = at;
  }
  return order;
}
