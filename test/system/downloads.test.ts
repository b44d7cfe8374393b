// A page's downloads. The expected values are the files of `outnumbered run`, as poppler reads them.
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { folder, notebook, outnumbered, succeed } from "../helpers";
import { launch } from "./browser";
import { downloaded, edit, fileBase, opener, set, settled, STORED } from "./site";

const project = folder({
  "study.ipynb": notebook(
    "# Study",
    '// Parameters\nlet slope = 2;\nlet group = "Women";',
    `import { chart, panels, save, show } from "outnumbered";
const rows = [group, "Men"].flatMap((who, at) =>
  [1, 2, 3].map((round) => ({ who, round, score: slope * round + at })),
);
const title = \`Made-up scores, which rise by \${slope} in each round, under a title that must wrap\`;
const plain = chart(rows, { name: "plain", title, x: "round", y: "score", series: "who" });
const turned = chart(rows, { name: "turned", title: "Turned", x: "score", y: "round", series: "who" });
await show(plain);
await save(plain);
await save(panels([plain, turned], { name: "both", title: "Two views" }));
save(rows, { name: "scores" });`,
    'await save(plain, { name: "own", height: 100 });',
  ),
});
await succeed(outnumbered(["init", "."], { cwd: project }));

async function run(...words) {
  const out = folder();
  await succeed(outnumbered(["run", "study.ipynb", "--out", out, ...words], { cwd: project }));
  return out;
}
const stored = await run();
const changed = await run("-p", "slope=7");
const forNature = await run("-p", "slope=7", "--preset", "nature");

const browser = await launch();
afterAll(() => browser.close());
const open = opener(browser);

async function openChanged(query = "slope=7") {
  const page = await open(`${fileBase(stored)}study.html?${query}`);
  await settled(page);
  return page;
}
const link = (page, name) => page.locator(`[data-path$="-${name}"], a[href$="-${name}"]`);
const get = (page, name) => downloaded(page, link(page, name));
const figureOf = (out, name) => readFileSync(join(out, "figures", `study-${name}`));
const choose = (page, preset) => page.getByLabel("Size").first().selectOption(preset);
const problem = (page) => page.locator(".files .problem:visible").textContent();

function read(pdf) {
  const poppler = (tool, ...words) => String(execFileSync(tool, words, { input: pdf }));
  const rowsOf = (listing) => listing.trim().split("\n").slice(2);
  return {
    size: /Page size: +(\S+) x (\S+)/.exec(poppler("pdfinfo", "-")).slice(1).map(Number),
    fonts: rowsOf(poppler("pdffonts", "-")).map((row) => row.replace(/[\d ]+$/, "")),
    pictures: rowsOf(poppler("pdfimages", "-list", "-")),
    text: poppler("pdftotext", "-raw", "-", "-"),
  };
}

test.each([
  ["", changed, 190.5],
  ["nature", forNature, 89],
])("a changed page's figures are run's, with the preset '%s'", async (preset, out, width) => {
  const page = await openChanged();
  await choose(page, preset);
  for (const name of ["plain", "both"]) {
    const pdf = read(await get(page, `${name}.pdf`));
    expect(pdf).toEqual(read(figureOf(out, `${name}.pdf`)));
    expect(pdf.size[0]).toBeCloseTo((width * 72) / 25.4, 2);
    expect(pdf.text).toContain("rise by 7");
    expect(pdf.pictures).toEqual([]);
    expect(pdf.fonts).toEqual(Array(2).fill(expect.stringMatching(/Arimo.* yes +yes +yes$/)));
  }
  const sizeOfSvg = (svg) => / width="\S+" height="\S+"/.exec(svg)[0];
  expect(sizeOfSvg(await get(page, "plain.svg"))).toBe(sizeOfSvg(figureOf(out, "plain.svg")));
  const { height, density } = await sharp(figureOf(out, "plain.png")).metadata();
  const png = await sharp(await get(page, "plain.png")).metadata();
  expect(png).toMatchObject({ width: Math.round((width * density) / 25.4), density });
  expect(Math.abs(png.height - height)).toBeLessThanOrEqual(1);
});

test("a changed page has run's links and Word file, and loads their code only when asked", async () => {
  const page = await open(`${fileBase(stored)}study.html`);
  const links = () => page.locator(".files :is(a, button)").allTextContents();
  const before = await links();
  const requests = [];
  page.on("request", (request) => request.url().endsWith("/exports.js") && requests.push(request));
  await set(page, "slope", "7");
  await settled(page);
  expect(await links()).toEqual(before);
  await get(page, "scores.csv");
  expect([requests.length, page.frames().length]).toEqual([0, 1]);

  const documentOf = (docx) => strFromU8(unzipSync(docx)["word/document.xml"]);
  const word = documentOf(await get(page, "scores.docx"));
  expect(word).toBe(documentOf(readFileSync(join(changed, "tables/study-scores.docx"))));
  expect(word).toContain(">22<");
  await get(page, "plain.pdf");
  expect(requests.length).toBe(1);
});

test("an unchanged page gives a journal's size too", async () => {
  const page = await open(`${fileBase(changed)}study.html`);
  await choose(page, "nature");
  expect(read(await get(page, "both.pdf"))).toEqual(read(figureOf(forNature, "both.pdf")));
  await settled(page, STORED);
});

test("the page tells of a letter or a font that it lacks, and of a size that does not fit", async () => {
  const page = await openChanged("group=女子");
  await link(page, "plain.pdf").click();
  expect(await problem(page)).toContain('the font has no "女", in "女子"');
  expect(String(await get(page, "plain.svg"))).toContain("女子");
  expect(await problem(page)).toContain("relies on your computer's fonts");

  await set(page, "group", "Women");
  await edit(page, '"own"', 'await save(plain, { name: "own", height: 200, font: "mine.ttf" });');
  await settled(page);
  await get(page, "own.pdf");
  expect(await problem(page)).toContain("Arimo takes its place");
  await choose(page, "nature");
  await link(page, "own.pdf").click();
  expect(await problem(page)).toMatch(/^height \(in mm\).*170/);
});

test("a missing script is named, and the next click tries again", async () => {
  const script = join(stored, "outnumbered-assets/exports.js");
  const page = await browser.newPage();
  await page.goto(`${fileBase(stored)}study.html?slope=7`);
  await settled(page);
  renameSync(script, `${script}.away`);
  await link(page, "plain.pdf").click();
  const message = await problem(page).finally(() => renameSync(`${script}.away`, script));
  expect(message).toContain("exports.js could not be loaded");
  expect(read(await get(page, "plain.pdf")).text).toContain("rise by 7");
});
