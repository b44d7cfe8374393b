// Random chains of steps, against the same steps written here on plain rows, with null for a gap.
import fc from "fast-check";
import { expect, test } from "vitest";
import { danfo, frame, rowsOf, where } from "../../../../workbench";

const orGap = (values) => fc.option(values, { freq: 4 });
const text = fc.constantFrom("ann", "ann-lee", "lee-bo", "bo", "1", "a_b", "constructor");
const id = fc.constantFrom(24101605, 24101604, 9007199254740991, -125, 0);
const amount = orGap(fc.integer({ min: -40, max: 40 }).map((n) => n / 4));
const row = fc.record({ a: orGap(text), b: text, id, x: amount, y: amount });
const number = fc.constantFrom("x", "y", "id");
const key = fc.constantFrom("a", "b", "id");

const given = (rows, column) => rows.map((own) => own[column]).filter((value) => value !== null);
const sum = (values) => values.reduce((all, value) => all + value, 0);
const rising = (values) => [...values].sort((a, b) => a - b);
const SUMMARIES = {
  count: (values) => values.length,
  sum,
  mean: (values) => sum(values) / values.length,
  min: (values) => rising(values)[0],
  max: (values) => rising(values).at(-1),
  median: (values) =>
    (rising(values)[(values.length - 1) >> 1] + rising(values)[values.length >> 1]) / 2,
  var: (values) =>
    values.length < 2
      ? NaN
      : sum(values.flatMap((a) => values.map((b) => (a - b) ** 2))) /
        (2 * values.length * (values.length - 1)),
};

/** An insertion sort, which keeps ties in order. */
function sorted(rows, column, ascending) {
  const result = [];
  for (const own of rows.filter((each) => each[column] !== null)) {
    const at = result.findIndex((other) =>
      ascending ? other[column] > own[column] : other[column] < own[column],
    );
    result.splice(at < 0 ? result.length : at, 0, own);
  }
  return [...result, ...rows.filter((each) => each[column] === null)];
}

const LOOKUP = [
  { a: "ann", b: "lee-bo", z: 1 },
  { a: "ann-lee", b: "bo", z: 2 },
  { a: "ann-lee", b: "bo", z: 3 },
  { a: "1", b: "a_b", z: 4 },
];

/** Each step is what danfojs does, and what it should come to. */
const step = fc.oneof(
  fc
    .tuple(number, fc.integer({ min: -5, max: 5 }))
    .map(([column, limit]) => [
      (table) => table.query(table[column].gt(limit)),
      (rows) => rows.filter((own) => own[column] !== null && own[column] > limit),
    ]),
  text.map((name) => [
    (table) => table.loc({ rows: table.a.ne(name) }),
    (rows) => rows.filter(({ a }) => a !== name),
  ]),
  fc
    .tuple(text, text)
    .map((names) => [
      (table) => where(table, { b: names }),
      (rows) => rows.filter(({ b }) => names.includes(b)),
    ]),
  fc
    .tuple(fc.oneof(number, key), fc.boolean())
    .map(([column, ascending]) => [
      (table) => table.sortValues(column, { ascending }),
      (rows) => sorted(rows, column, ascending),
    ]),
  fc
    .nat(20)
    .map((count) => [
      (table) => table.tail(count),
      (rows) => rows.filter((_, at) => rows.length - at <= count),
    ]),
  fc.constantFrom(
    [(table) => table.dropNa(), (rows) => rows.filter((own) => !Object.values(own).includes(null))],
    [
      (table) => table.fillNa(7, { columns: ["y"] }),
      (rows) => rows.map((own) => ({ ...own, y: own.y ?? 7 })),
    ],
    [
      (table) => table.addColumn("x", table.x.sub(table.y)),
      (rows) => rows.map((o) => ({ ...o, x: o.x === null || o.y === null ? null : o.x - o.y })),
    ],
    [
      (table) => table.addColumn("id", table.loc({ columns: ["id", "x"] }).sub(1).id),
      (rows) => rows.map((own) => ({ ...own, id: own.id - 1 })),
    ],
    [
      (table) => table.addColumn("y", table.y.cumSum()),
      (rows) =>
        rows.map((own, at) => ({
          ...own,
          y: own.y === null ? null : sum(given(rows.slice(0, at + 1), "y")),
        })),
    ],
    [
      (table) => danfo.concat({ dfList: [table, table.head(2)], axis: 0 }),
      (rows) => [...rows, ...rows.slice(0, 2)],
    ],
    [
      (table) =>
        danfo
          .merge({ left: table, right: frame(LOOKUP), on: ["a", "b"], how: "left" })
          .drop({ columns: ["y"] })
          .rename({ z: "y" }),
      (rows) =>
        rows.flatMap((own) => {
          const found = LOOKUP.filter(({ a, b }) => a === own.a && b === own.b);
          return found.length ? found.map(({ z }) => ({ ...own, y: z })) : [{ ...own, y: null }];
        }),
    ],
  ),
);

/** Each step moves the rows or leaves them be, and keeps them all. */
const move = fc.oneof(
  fc.tuple(fc.oneof(number, key), fc.boolean()).map(
    ([column, ascending]) =>
      (table) =>
        table.sortValues(column, { ascending }),
  ),
  key.map(
    (by) => (table) =>
      table
        .groupby([by])
        .col(table.columns)
        .apply((rows) => rows),
  ),
  fc.nat(20).map((cut) => (table) => {
    const parts = [table.iloc({ rows: [`${cut}:`] }), table.head(cut)];
    return danfo.concat({ dfList: parts, axis: 0 });
  }),
  fc.constantFrom(
    (table) => frame(table, { one: 1 }),
    (table) => where(table, ({ n }) => n >= 0),
    (table) => table.query(table.n.ge(0)).copy(),
    (table) => table.setIndex({ column: "n" }),
    (table) => table.iloc({ rows: table.n.values.map((_, at) => -1 - at) }),
    (table) => danfo.merge({ left: table, right: table.loc({ columns: ["n"] }), on: ["n"] }),
    (table) =>
      danfo.merge({
        left: frame(table.b.unique().values.map((b) => ({ b }))),
        right: table,
        on: ["b"],
        how: "right",
      }),
  ),
);

const alike = (rows, own, by) => rows.filter((other) => other[by] === own[by]);

/** Each is a column that danfojs works out, and what it should hold for one of the plain rows. */
const result = fc.oneof(
  fc.constantFrom(
    [(table) => table.x.mul(2), ({ x }) => (x === null ? null : 2 * x)],
    [(table) => table.b.str.len(), ({ b }) => b.length],
    [(table) => table.n.map((n) => `${1990 + n}-01-01`).dt.year(), ({ n }) => 1990 + n],
    [
      (table) => table.n.cumSum(),
      (own, rows) => sum(given(rows.slice(0, rows.indexOf(own) + 1), "n")),
    ],
  ),
  key.map((by) => [
    (table) => table.groupby([by]).col(["n"]).cumSum().n_cumsum,
    (own, rows) => sum(given(alike(rows.slice(0, rows.indexOf(own) + 1), own, by), "n")),
  ]),
  key.map((by) => [
    (table) => table.groupby([by]).apply((rows) => rows.n.sub(rows.n.min())).n,
    (own, rows) => own.n - Math.min(...given(alike(rows, own, by), "n")),
  ]),
);

const putBack = fc.constantFrom(
  (table, z) => frame(table, { z }).z,
  (table, z) => table.addColumn("z", z).z,
  (table, z) => Object.assign(table.copy(), { count: z }).count,
  (table, z) => table.n.mul(0).add(z),
  (table, z) => danfo.concat({ dfList: [table.b, z.copy()], axis: 1 }).iloc({ columns: [1] }),
);

const withNaN = (rows) =>
  rows.map((own) => Object.fromEntries(Object.entries(own).map(([k, v]) => [k, v ?? NaN])));
const near = (value) => (Number.isNaN(value ?? NaN) ? NaN : expect.closeTo(value, 6));

test("chains of steps give what plain rows give, and never change their input", () => {
  const rows = fc.array(row, { minLength: 1, maxLength: 30, size: "max" });
  const steps = fc.array(step, { maxLength: 6 });
  const keys = fc.uniqueArray(key, { minLength: 1 });
  const property = fc.property(rows, steps, keys, (plain, chain, by) => {
    let table = new danfo.DataFrame(plain.map((own) => ({ ...own })));
    for (const [ours, theirs] of chain) {
      const next = ours(table);
      expect(rowsOf(table)).toEqual(withNaN(plain));
      table = next;
      plain = theirs(plain);
    }
    expect(rowsOf(table)).toEqual(withNaN(plain));

    const groups = rowsOf(table.groupby(by).agg({ x: Object.keys(SUMMARIES) }));
    expect(groups.length).toBe(new Set(plain.map((o) => JSON.stringify(by.map((k) => o[k])))).size);
    for (const [name, summary] of Object.entries(SUMMARIES)) {
      expect(table.x[name]()).toEqual(near(summary(given(plain, "x"))));
      for (const group of groups) {
        const members = plain.filter((own) => by.every((k) => Object.is(own[k] ?? NaN, group[k])));
        expect(members.length).toBeGreaterThan(0);
        expect(group[`x_${name}`]).toEqual(near(summary(given(members, "x"))));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a result that is put back lands on its own rows, however either side was moved", () => {
  const rows = fc.array(row, { minLength: 1, maxLength: 20, size: "max" });
  const moves = fc.array(move, { maxLength: 4 });
  const property = fc.property(
    rows,
    moves,
    moves,
    result,
    putBack,
    (start, first, second, [ours, theirs], put) => {
      // Each row carries its number as `n`, by which the plain rows are found again.
      const plain = start.map((own, n) => ({ ...own, n }));
      const table = frame(plain);
      const [source, target] = [first, second].map((chain) =>
        chain.reduce((last, next) => next(last), table),
      );
      const inOrderOf = ({ n }) => n.values.map((at) => plain[at]);
      const expected = inOrderOf(target).map((own) => theirs(own, inOrderOf(source)) ?? NaN);
      expect(expected.length).toBe(plain.length);
      expect(put(target, ours(source)).values.flat()).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
