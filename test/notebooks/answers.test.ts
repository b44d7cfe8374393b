// Holds the fixed prose of each notebook's answer, and its sentence in the index, against its tables.
import { JSDOM } from "jsdom";
import { beforeAll, describe, expect, test } from "vitest";
import { checksumOfCode } from "../../workbench/kernel/defaults";
import { readParameters } from "../../workbench/kernel/parameters";
import { FULL_RUN as out, setup } from "../full-run";
import { csv, json, NOTEBOOKS, ROOT, text } from "../helpers";

beforeAll(setup);

/** By notebook: checks the claims that have no digits, and gives the phrases that have. */
const CLAIMS = {
  "00": ({ table, parameters }) => {
    const heardBy = (name) => table("room").find(({ group }) => group === name).heard;
    const ratio = heardBy("women") / heardBy("men");
    expect(new Set(table("room").map(({ chance }) => chance)).size).toBe(1);
    return [
      `${parameters.majoritySize} men and ${parameters.minoritySize} women`,
      `${Number(ratio.toFixed(6))} times as many`,
    ];
  },
  "01": ({ table, parameters: { men, women } }) => {
    const [script, text] = table("exact").filter(({ run }) => run === 1);
    // Chart's runs hold up if each of his means is within the middle 95% of our repeats.
    for (const { usualLow, inBlog, usualHigh } of table("typical"))
      expect(usualLow <= inBlog && inBlog <= usualHigh).toBe(true);
    expect(men / women).toBe(4);
    return [
      `${men} men and ${women} women`,
      `${text.ratio.toFixed(0)} times as many`,
      `gives ${script.ratio.toFixed(0)}, through a slip`,
    ];
  },
  "02": ({ table }) => {
    const [{ ourTilt, tiltError, hisTilt }] = table("agreement");
    expect(hisTilt).toBeGreaterThan(0);
    expect(ourTilt / hisTilt).toBeCloseTo(0.5, 1);
    expect(ourTilt / tiltError).toBeGreaterThan(1);
    expect(ourTilt / tiltError).toBeLessThan(1.25);
    return ["2016", "about half as much", "barely beyond chance"];
  },
  "03": ({ table, parameters: { men, women } }) => {
    const equal = table("exact").filter(({ run }) => run === 1);
    const ratio = (model) => equal.find((row) => row.model === model).ratio.toFixed(0);
    expect(equal.filter(({ ratio }) => ratio > 1)).toHaveLength(6);
    expect(men / women).toBe(4);
    return [
      `${men} men and ${women} women`,
      "four men per woman",
      "all six models",
      `${ratio("Anyone")} times as many`,
      `${ratio("Ties fixed")} times if the outnumbered keep quiet`,
      `${ratio("As published")} comes from a slip`,
    ];
  },
  "04": ({ table, parameters: { men, women, education, recruitedShare, runs } }) => {
    const [none, educate, recruit, speakUp] = table("outcomes");
    const cut = ({ perWoman }) => 1 - perWoman / none.perWoman;
    const share = women / (men + women);
    expect([education, recruitedShare]).toEqual([0.5, 2 * share]);
    expect(cut(educate)).toBeCloseTo(1 / 2, 1);
    for (const remedy of [recruit, speakUp]) expect(cut(remedy)).toBeCloseTo(2 / 5, 1);
    expect(speakUp.runsWorse / runs).toBeCloseTo(1 / 4, 1);
    return ["halves what a woman hears", "two fifths", "about a quarter"];
  },
  "05": ({ table }) => {
    const [plain, byAge] = table("effects").filter(({ which }) => which === "all mixed");
    expect(plain.low).toBeGreaterThan(0);
    expect(byAge.high).toBeLessThan(0);
    for (const { low } of table("young-men")) expect(low).toBeGreaterThan(0);
    return [
      `${plain.effect.toFixed(3)} a game more`,
      `${(-byAge.effect).toFixed(3)} less`,
      "the young are underrated",
      "a win is 1",
    ];
  },
  "06": () => [],
  "07": ({ table }) => {
    const bands = table("subgroups").filter(({ by }) => by === "share");
    const [few, , , many] = bands;
    // Women score a little less in every band, and no worse where they are fewest.
    for (const { effect } of bands.slice(0, 4)) expect(effect).toBeLessThan(0);
    expect(many.effect).toBeLessThan(few.effect);
    return [
      `${(-few.effect).toFixed(3)} a game less`,
      "a win is 1",
      `with ${few.group} women`,
      `${(-many.effect).toFixed(3)} less at those with ${many.group}`,
    ];
  },
  "08": ({ table }) => {
    const [, conference, congressmen, congress] = table("real-attendance").filter(
      ({ rule }) => rule === "Not outnumbered",
    );
    const gaps = [conference, congress].map(({ real, random }) => Math.abs(real / random - 1));
    expect(congressmen.real).toBeLessThan(congressmen.random / 2);
    return [
      `within ${Math.ceil(100 * Math.max(...gaps))}% of`,
      `${congress.realRatio.toFixed(0)} times as much as men, against ${congress.randomRatio.toFixed(0)}`,
      "Men in Congress would hear far less",
    ];
  },
  "09": ({ table }) => {
    const ages = table("checks").find(({ check }) => check === "Ages");
    const periods = (start) => table("league").filter(({ world }) => world.startsWith(start));
    // Noise and slower improvement leave a shortfall in every period, while the handicap's fades.
    for (const { effect } of [...periods("Noise"), ...periods("Slower")])
      expect(effect).toBeLessThan(-0.003);
    const [first, , , last] = periods("A handicap");
    expect(first.high).toBeLessThan(0);
    expect(last.low * last.high).toBeLessThan(0);
    return [`about ${(-ages.effect).toFixed(3)} a game less`, "a win is 1"];
  },
  "10": ({ table, parameters }) => {
    const [one, ten, adultOne, adultTen] = table("world").map(({ expected, gap }) =>
      Math.round((100 * expected) / gap),
    );
    expect(parameters.best).toBe(10);
    for (const percent of [one, ten]) expect(Math.round(percent / 20)).toBe(2);
    for (const percent of [adultOne, adultTen]) expect(percent).toBeGreaterThan(50);
    return [
      "two fifths",
      "over half",
      "December 2019",
      `${one}% of the best man's lead`,
      `${adultOne}% among active adults`,
    ];
  },
};

describe.each(NOTEBOOKS)("%s", (name) => {
  const notebook = json(ROOT, "notebooks", name);
  const tagged = (tag) => notebook.cells.find(({ metadata }) => metadata.tags?.includes(tag));
  const [answer] = tagged("answer").source;

  test("opens with its question, its answer and its lead figure", () => {
    expect(notebook.cells[0].source.join("")).toMatch(/^# .*\?$/);
    expect(notebook.cells[1]).toBe(tagged("answer"));
    expect(answer).toMatch(/^\*\*.+\.\*\* /);
    const pictures = notebook.cells
      .filter(({ metadata }) => metadata.tags?.includes("lead"))
      .flatMap(({ outputs }) => outputs.map(({ data }) => data?.["image/png"]));
    expect(pictures.includes(tagged("answer").attachments["lead.png"]["image/png"])).toBe(true);
  });

  test("has prose for this code (if not: read it again, and update proseFor)", () => {
    expect(notebook.metadata.proseFor).toBe(checksumOfCode(notebook));
  });

  test("has no number in its answer that is not its tables'", () => {
    const parameters = readParameters(tagged("parameters").source.join(""));
    const phrases = CLAIMS[name.slice(0, 2)]({
      table: (own) => csv(out, "tables", name.replace(".ipynb", `-${own}.csv`)),
      parameters: Object.fromEntries(parameters.map(({ name, value }) => [name, value])),
    });
    const prose = `${answer} ${notebook.metadata.finding}`;
    for (const phrase of phrases) expect(prose).toContain(phrase);
    expect(phrases.reduce((rest, phrase) => rest.replaceAll(phrase, ""), prose)).not.toMatch(/\d/);
  });

  test("labels each parameter in words", () => {
    const parameters = readParameters(tagged("parameters").source.join(""));
    expect(parameters.filter(({ hint }) => !/^[A-Z]/.test(hint))).toEqual([]);
  });
});

test("the index has at most 600 words, and the README lists the notebooks in its order", () => {
  const { body } = new JSDOM(text(out, "index.html").replaceAll("><", "> <")).window.document;
  expect(body.textContent.match(/\S*\w\S*/g).length).toBeLessThanOrEqual(600);
  const listed = [...body.querySelectorAll("h3 a")].map(({ href }) => href.slice(0, 2));
  expect(listed.slice(0, 3)).toEqual(["00", "01", "02"]);
  expect(text(ROOT, "README.md").match(/(?<=^\| \[)\d\d/gm)).toEqual(listed);
});
