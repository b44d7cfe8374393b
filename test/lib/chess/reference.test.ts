import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { contrasts, count, scoreCurves, womansCurve, womansView } from "../../../lib/chess";
import { toCsv } from "../../../workbench/cells/csv";
import { readGames } from "../../../workbench/read/chess/games";
import { expected, expectNear, REAL, ROOT, text } from "../../helpers";

const read = async (...path) => (await readGames([join(...path)])).sample;
const byLevel = await read(ROOT, "data/twic-by-level.csv");
const byAge = await read(ROOT, "data/twic-by-age.csv");
const games = REAL && (await read(REAL, "games.csv.gz"));

function expectRow(ours, wanted, columns) {
  for (const [name, theirs] of Object.entries(columns))
    expectNear(ours[name], wanted[theirs], 1e-9, `${JSON.stringify(wanted)} ${name}`);
}

for (const [name, sample] of Object.entries({
  "the counts by level": byLevel,
  "the counts by age": byAge,
  "the real games": games,
})) {
  describe.skipIf(!sample)(`${name} match pandas`, () => {
    const curves = () =>
      [undefined, "level", "pair"].flatMap((by) => scoreCurves(sample, { binWidth: 125, by }));
    const errors = {
      games: "games",
      effect: "effect",
      se: "se",
      ...(sample === games && { seClustered: "seClustered" }),
    };
    const possible = ({ match }) => sample !== byLevel || !match.includes("ages");

    test("in every bin of every curve", () => {
      const ours = curves();
      const rows = expected("games-by-bin.csv");
      expect(ours).toHaveLength(rows.length);
      for (const row of rows) {
        const point = ours.find(
          ({ group, diffLow }) => group === row.group && diffLow === row.diffLow,
        );
        expectRow(point, row, { games: "n", score: "mean", sd: "sd", se: "sem" });
      }
    });

    test("in every contrast, with both kinds of error", () => {
      const all = curves();
      for (const row of expected("games-contrasts.csv")) {
        const [group, baseline] = row.series.split("-");
        for (const [errorBars, se] of Object.entries({
          corrected: "seCorrected",
          published: "sePublished",
        })) {
          const point = contrasts(all, { groups: [group], baseline, errorBars }).find(
            ({ diffLow }) => diffLow === row.diffLow,
          );
          expectRow(point, row, { value: "value", se });
        }
      }
    });

    test("in the woman's view", () => {
      for (const row of expected("games-womans-view.csv").filter(possible)) {
        const view = womansView(sample, {
          bandWidth: row.bandWidth,
          level: row.match.includes("quintile"),
          ages: row.match.includes("ages"),
        });
        expectRow(view, row, errors);
        expect(view.errors).toBe(sample === games ? "clustered by player" : "plain");
        expect(view.games + view.outOfRange + view.ageUnknown + view.unmatched).toBe(63_766);
      }
    });

    test("in the woman's view by bin", () => {
      const rows = expected("games-womans-view-by-bin.csv").filter(possible);
      for (const match of new Set(rows.map((row) => row.match))) {
        const curve = womansCurve(sample, { binWidth: 125, ages: match === "ages" });
        rows
          .filter((row) => row.match === match)
          .forEach((row, bin) => expectRow(curve[bin], row, { ...errors, diffLow: "diffLow" }));
      }
    });
  });
}

describe.skipIf(!REAL)("the shipped counts", () => {
  test("are what tally makes of the real games", () => {
    expect(toCsv(count(games, { levels: 20 })) === text(ROOT, "data/twic-by-level.csv")).toBe(true);
    expect(
      toCsv(count(games, { levels: 5, ages: true })) === text(ROOT, "data/twic-by-age.csv"),
    ).toBe(true);
  });

  test.each([25, 50, 100])("give the games' own curves at a width of %i", (binWidth) => {
    const options = { binWidth, by: "level", quantiles: 10 };
    expect(scoreCurves(byLevel, options)).toEqual(scoreCurves(games, options));
  });
});

test("counts refuse to be finer than they are, and say what would work", () => {
  expect(() => scoreCurves(byLevel, { binWidth: 30 })).toThrow(/binWidth is 30.*25, 50/);
  expect(() => scoreCurves(byLevel, { binWidth: 125, by: "level", quantiles: 3 })).toThrow(
    /quantiles.*1, 2, 4, 5, 10, 20/,
  );
  expect(() => womansView(byLevel, { ages: true })).toThrow(/tallied .*option "ages"/);
});
