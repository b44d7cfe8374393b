// What docs/architecture.md promises a reviewer of notebooks.
import { execSync, spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { folder, ROOT, text } from "../helpers";

const code = (source, tags = [], outputs = []) => ({
  cell_type: "code",
  metadata: { tags },
  outputs,
  source: source.split(/(?<=\n)/),
});
const prose = (source) => ({ cell_type: "markdown", metadata: {}, source });
const notebook = (...cells) => `${JSON.stringify({ cells, metadata: {} }, null, 1)}\n`;

test("after the documented step, git diff shows the cells' text and no outputs", () => {
  const study = (men, text) =>
    notebook(prose("# Study"), code(`let men = ${men};\nlet a = "é";`, ["parameters"], [{ text }]));
  const cwd = folder({ "my study.ipynb": study(40, "before") });
  for (const path of [".gitattributes", "test/review/notebook-text.mjs"])
    cpSync(join(ROOT, path), join(cwd, path));
  const shell = (command, from = "") =>
    execSync(command, { cwd: join(cwd, from), encoding: "utf8" });
  const [step] = /^git config .*/m.exec(text(ROOT, "docs/architecture.md"));
  // These characters mean the same to sh, PowerShell and cmd.
  expect(step).toMatch(/^[\w ."/-]+$/);
  shell(`git init -q && git add . && ${step}`);

  writeFileSync(join(cwd, "my study.ipynb"), study(90, "after"));
  const diff = shell("git diff --no-color", "test");
  expect(diff).toContain(
    ' --- code, parameters ---\n-let men = 40;\n+let men = 90;\n let a = "é";',
  );
  expect(diff).not.toMatch(/before|after/);

  writeFileSync(join(cwd, "my study.ipynb"), "<<<<<<< ours\n");
  expect(shell("git diff --no-color")).toContain("+<<<<<<< ours");
});

test("ESLint reads the cells as one program, and names the cell", async () => {
  const file = notebook(
    code("let men = 40;", ["parameters"]),
    prose("Not code."),
    code("let women = 10;\nconst spare = 1;\nmen / women;"),
    code("men + 1;\nwomen + nobody;"),
  );
  const linter = new ESLint({ cwd: ROOT, overrideConfigFile: ".eslint.config.mjs" });
  const [{ messages }] = await linter.lintText(file, { filePath: "notebooks/study.ipynb" });
  expect(messages.map(({ message, ruleId }) => `${message.split(":")[0]} ${ruleId}`)).toEqual([
    "In code cell 2, line 1 prefer-const",
    "In code cell 2, line 2 @typescript-eslint/no-unused-vars",
    "In code cell 3, line 1 @typescript-eslint/no-unused-expressions",
    "In code cell 3, line 2 no-undef",
  ]);
  expect(file.split("\n")[messages[1].line - 1]).toContain("const spare");
});

const formatCells = (...args) =>
  spawnSync(process.execPath, [join(ROOT, "test/review/format-cells.mjs"), ...args], {
    encoding: "utf8",
  });

test("formatting changes the cells' code, and no other byte", () => {
  // Python writes numbers and escapes that JSON.stringify would write otherwise.
  const study = (source) =>
    notebook(prose("a  =  1"), code("1;"), code(source, [], ["OUTPUT"]), code(source)).replace(
      '"OUTPUT"',
      '{"2": 1.0, "1": 1e-07, "text": "\\u00e9"}',
    );
  const untidy = study("let a='$&é'\nlet b=[1,2]\n");
  const cwd = folder({ "study.ipynb": untidy });
  const checked = formatCells(cwd, "--check");
  expect(checked.status).toBe(1);
  expect(checked.stderr.match(/code cell \d/g)).toEqual(["code cell 2", "code cell 3"]);
  expect(text(cwd, "study.ipynb")).toBe(untidy);

  expect(formatCells(cwd).status).toBe(0);
  expect(text(cwd, "study.ipynb")).toBe(study('let a = "$&é";\nlet b = [1, 2];'));
  expect(formatCells(cwd, "--check").status).toBe(0);
});

test("a cell or a file that cannot be parsed is named, and left alone", () => {
  const broken = notebook(code("let = ;"));
  const cwd = folder({ "a.ipynb": "{", "b.ipynb": broken });
  const { status, stderr } = formatCells(cwd);
  expect(status).toBe(1);
  expect(stderr).toMatch(/a\.ipynb: .*b\.ipynb, code cell 1: /s);
  expect(text(cwd, "b.ipynb")).toBe(broken);
});
