// Notebook 00. Expected values come from listing every meeting of five in a small community, and
// from the ratio of the head counts, which Nick Johnson worked out in the comments on Chart's post.
import { expect, test } from "vitest";
import { expectNear, json, ROOT } from "../helpers";
import { runCells, STRAY } from "./cells";

const RULES = {
  anyone: () => true,
  "those with an ally": (own) => own >= 2,
  "those not outnumbered": (own) => own >= 3,
};
const SEXES = /\b(wom[ae]n|m[ae]n|sex\w*)\b/i;
const run = (parameters) => runCells("00", parameters);
const heardBy = ({ tables }, name) => tables.room.find(({ group }) => group === name).heard;
const largeOf = ({ shown }) => /^(.*)×$/m.exec(shown)?.[1];

/** Goes through every set of five people, and gives the remarks that the first and the last hear. */
function byListing(many, few, maySpeak) {
  const people = [...Array(many + few).keys()];
  const meetings = [...Array(2 ** people.length).keys()]
    .map((bits) => people.filter((person) => (bits >> person) & 1))
    .filter(({ length }) => length === 5);
  return [0, people.length - 1].map((listener) => {
    const others = meetings
      .filter((present) => present.includes(listener))
      .map((present) => present.filter((person) => person < many !== listener < many).length);
    const speakers = others.filter(maySpeak).reduce((sum, count) => sum + count, 0);
    return (50 * 0.1 * speakers) / others.length;
  });
}

test("at the defaults, the large ratio and the room of five both give 4", async () => {
  const result = await run({});
  expect(largeOf(result)).toBe("4");
  expect(result.tables["room-of-five"].map(({ heardByEach }) => heardByEach)).toEqual([1, 4]);
  expect(result.shown).toContain("4 ÷ 1 = 4");
  expect(result.shown).toContain("The ratio is 8. With the men at 80");
  expect(result.shown).toMatch(/the women 8.16 each, and the men 2.04 each.*The ratio is 4\./);
  expect(result.warnings).toBe("");
});

test.each(Object.keys(RULES))("when %s may speak, it agrees with a listing", async (speakers) => {
  const result = await run({ majoritySize: 8, minoritySize: 4, speakers });
  const [his, hers] = byListing(8, 4, RULES[speakers]);
  expectNear(heardBy(result, "men"), his, 1e-9);
  expectNear(heardBy(result, "women"), hers, 1e-9);
  expect(Number(largeOf(result))).toBe(Number((hers / his).toPrecision(3)));
});

test.each(Object.keys(RULES))("when %s may speak, equal head counts give 1", async (speakers) => {
  for (const size of [2, 7, 100])
    expect(largeOf(await run({ majoritySize: size, minoritySize: size, speakers }))).toBe("1");
});

test("a minority that is the larger group hears less", async () => {
  expect(largeOf(await run({ majoritySize: 10, minoritySize: 40 }))).toBe("0.25");
});

test.each([1, 40])("one person with no ally, among %i, gives no ratio", async (majoritySize) => {
  const { shown } = await run({ majoritySize, minoritySize: 1, speakers: "those with an ally" });
  expect(shown).toContain("There is no ratio, because the men hear none.");
  expect(shown).not.toMatch(STRAY);
});

test.each(Object.keys(RULES))("when %s may speak, all follows other words", async (speakers) => {
  const words = { majority: "locals", minority: "newcomers", remarks: "unkind jokes" };
  const result = await run({ ...words, speakers });
  expect(JSON.stringify(result)).not.toMatch(SEXES);
  for (const word of Object.values(words))
    expect(result.texts["figures/room.caption.txt"]).toContain(word);
});

test("no prose but the fixed answer names the sexes", () => {
  const naming = json(ROOT, "notebooks", "00-first-lesson.ipynb").cells.filter(
    ({ cell_type, source }) => cell_type === "markdown" && SEXES.test(source.join("")),
  );
  expect(naming.map(({ metadata }) => metadata.tags)).toEqual([["answer"]]);
});

test.each([
  ["white people", "Black people"],
  ["Black people", "Asian students"],
  ["2", "1"],
  ["constructor", "<b>guests</b>"],
])("%s are green and %s violet, as any others are", async (majority, minority) => {
  const result = await run({ majority, minority });
  expect(result.figures.room.data.map(({ x, marker }) => [x.length, marker.color])).toEqual([
    [40, "#009E73"],
    [10, "#5D3A9B"],
  ]);
  expect(largeOf(result)).toBe("4");
});

test.each([
  [{ remarks: " " }, "Fill in the empty one"],
  [{ majority: "" }, "Fill in the empty one"],
  [{ minority: "Men " }, "two different names"],
  [{ minoritySize: 0 }, "from 1 to 2,500"],
  [{ majoritySize: 2.5 }, "whole"],
])("%j ends with a message alone", async (parameters, message) => {
  const { shown } = await run(parameters);
  expect(shown).toMatch(/^The notebook ends here/);
  expect(shown).toContain(message);
});
