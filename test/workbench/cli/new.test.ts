// What `new` writes and refuses, and what a run does with values. test/system compiles the papers.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contents, folder, json, notebook, outnumbered, succeed, text } from "../../helpers";

test.each([
  ["study", { "study.tex": "mine" }, /study.tex is in the way/],
  ["study.ipynb", { "study.ipynb": "mine" }, /study.ipynb is in the way/],
  ["study", { "study.pdf": "mine" }, /study.pdf is in the way/],
  ["Study", { "notebooks/study.ipynb": notebook("1") }, /already a notebook called study/],
  ["01-petrie-blog", {}, /already a notebook called/],
  ["my study", {}, /as in "my-study"/],
  ["50%", {}, /as in "my-study"/],
  ["papers/", {}, /is a folder/],
  ["papers", { "papers/a.txt": "" }, /is a folder/],
  ["../study", {}, /not part of the project/],
  ["inner/study", { "inner/package.json": "{}" }, /not part of the project/],
])("new %s among %j writes nothing, and says why", async (name, files, message) => {
  const cwd = folder(files);
  const { status, stderr } = await outnumbered(["new", name], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(contents(cwd)).toEqual(contents(folder(files)));
});

test("new links an empty folder once, and points a paper in a folder to the project's out/", async () => {
  const cwd = folder();
  const first = await succeed(outnumbered(["new", "study.ipynb"], { cwd }));
  expect(first.stdout).toMatch(/npm install\n.*run study\n.*pdflatex study\n/);
  expect(readdirSync(cwd)).toEqual(["node_modules", "package.json", "study.ipynb", "study.tex"]);
  const second = await succeed(outnumbered(["new", "my papers/OUT"], { cwd }));
  expect(second.stdout).toMatch(/:\n\n.*run "my papers\/OUT"\n +cd "my papers"\n/);
  expect(text(cwd, "my papers/OUT.tex")).toContain("\\input{../out/values/OUT-values.tex}");
});

test("new keeps the user's package.json, and says how to add the package to it", async () => {
  const cwd = folder({ "package.json": "{}" });
  const { stdout } = await succeed(outnumbered(["new", "study"], { cwd }));
  expect(stdout).toMatch(/npm install "file:/);
  expect(text(cwd, "package.json")).toBe("{}");
});

test("a run refuses a second unnamed saveValues, and removes the values of a removed cell", async () => {
  const cwd = folder();
  await succeed(outnumbered(["new", "study-2"], { cwd }));
  const first = 'import { saveValues } from "outnumbered"; saveValues({ a: 1 });';
  const run = (...cells) => {
    writeFileSync(join(cwd, "study.ipynb"), notebook(first, ...cells));
    return outnumbered(["run", "study"], { cwd });
  };
  await succeed(run('saveValues({ b: 2 }, { name: "more" });'));
  expect(readdirSync(join(cwd, "out/notebooks"))).toEqual(["study.ipynb"]);
  expect(text(cwd, "out/study.html")).toContain('<a href="values/study-more.json">JSON</a>');
  expect((await run("saveValues({ b: 3 });")).stderr).toMatch(/Call saveValues once/);
  expect(json(cwd, "out/values/study-more.json").b.value).toBe(2);
  await succeed(run());
  expect(readdirSync(join(cwd, "out/values"))).toEqual(["study-values.json", "study-values.tex"]);
});

test("a notebook with no kernel is found, and whatever has run gets a page", async () => {
  const having = (metadata) => JSON.stringify({ ...JSON.parse(notebook("1 + 1")), metadata });
  const cwd = folder({
    "bare.ipynb": having({}),
    "language.ipynb": having({ language_info: { name: "python" } }),
    "other.ipynb": having({ kernelspec: { name: "python3" } }),
  });
  await succeed(outnumbered(["run"], { cwd }));
  expect(readdirSync(join(cwd, "out/notebooks"))).toEqual(["bare.ipynb"]);
  await succeed(outnumbered(["run", "other.ipynb"], { cwd }));
  for (const page of ["bare.html", "other.html"]) {
    expect(existsSync(join(cwd, "out", page))).toBe(true);
    expect(text(cwd, "out/index.html")).toContain(`href="${page}"`);
  }
});
