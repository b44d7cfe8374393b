// What a page and the index open with: the fixed answer only while it is true, and otherwise the computed one.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { checksumOfCode } from "../../../workbench/kernel/defaults";
import { folder, json, outnumbered, ROOT, succeed, text } from "../../helpers";

const cell = (cell_type, source, ...tags) => ({ cell_type, source, metadata: { tags } });
const bars = (name) =>
  `await show({ name: "${name}", data: [{ type: "bar", x: ["a"], y: [men] }], layout: {} });`;

function study(men, proseFor?) {
  const cells = [
    cell("markdown", "# How many men?"),
    cell(
      "markdown",
      "**There are few.** We count 4.\n\n![](attachment:lead.png)\nBelow.",
      "answer",
    ),
    cell("code", `let men = ${men};\nlet players = "";`, "parameters"),
    cell("code", 'import { say, show } from "outnumbered";'),
    cell("code", bars("first")),
    cell("code", bars("ours"), "lead"),
    cell("code", "say`This run has ${men} men.`;", "summary"),
    cell("code", bars("theirs"), "lead", "for:players"),
    cell("code", "say`Your list.`;", "summary", "for:players"),
  ];
  const notebook = { cells, metadata: { kernelspec: { name: "outnumbered" }, finding: "Four." } };
  return {
    cells,
    metadata: { ...notebook.metadata, proseFor: proseFor ?? checksumOfCode(notebook) },
  };
}

/** Gives the words and the figures' names that a reader without scripts sees in a part of a page. */
function seen(cwd, page, part) {
  const root = new JSDOM(text(cwd, "out", page)).window.document.querySelector(part);
  for (const hidden of root.querySelectorAll("[hidden]")) hidden.remove();
  const figures = [...root.querySelectorAll("img")].map(({ alt }) => alt);
  return [root.textContent.replace(/\s+/g, " ").trim(), ...figures];
}

async function run(notebook, ...more) {
  const cwd = folder({ "study.ipynb": JSON.stringify(notebook), "mine.csv": "" });
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  await succeed(outnumbered(["run", "study.ipynb", ...more], { cwd }));
  return {
    cwd,
    page: seen(cwd, "study.html", ".opening"),
    index: seen(cwd, "index.html", "article"),
  };
}

test("at the defaults, the fixed answer opens the page, the index and the file", async () => {
  const { cwd, page, index } = await run(study(4), "--in-place");
  expect(page).toEqual(["There are few. We count 4.", "ours"]);
  expect(index).toEqual(["There are few Four.", "ours"]);
  const { cells } = json(cwd, "study.ipynb");
  expect(cells[1].attachments["lead.png"]["image/png"]).toBe(cells[5].outputs[0].data["image/png"]);
});

test.each([
  ["after -p", study(4), ["-p", "men=90"]],
  ["after an edit of the file", study(90, study(4).metadata.proseFor), []],
])("%s, the computed paragraph takes its place", async (_, notebook, more) => {
  const { cwd, page, index } = await run(notebook, ...more);
  expect(page).toEqual(["This run has 90 men.", "ours"]);
  expect(index).toEqual(["How many men? This run has 90 men.", "ours"]);
  const answer = json(cwd, "out/notebooks/study.ipynb").cells[1];
  expect(answer.source[0]).toContain("Not about this run");
  expect(answer.attachments).toBeUndefined();
});

test("with the reader's own file, the cells for that file lead", async () => {
  const { page, index } = await run(study(4), "-p", "players=mine.csv");
  expect(page).toEqual(["Your list.", "theirs"]);
  expect(index).toEqual(["How many men? Your list.", "theirs"]);
});

test("a run that ends before its summary opens with the reason, as text", async () => {
  const notebook = study(4);
  const end = 'import { needs } from "outnumbered";\nneeds(!players, "a <b>longer</b> list");';
  notebook.cells.splice(7, 0, cell("code", end));
  const { page, index } = await run(notebook, "-p", "players=mine.csv");
  const reason =
    "This run has no answer. The notebook ended early, because the rest needs a <b>longer</b> list.";
  expect(page).toEqual([reason]);
  expect(index[0]).toBe(`How many men? ${reason}`);
});
