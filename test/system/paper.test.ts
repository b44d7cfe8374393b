// From nothing to a paper whose numbers follow its notebook. The chess numbers are those of
// test/expected/games-womans-view.csv.
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { saveValues } from "../../workbench";
import { flags, folder, outnumbered, succeed, text } from "../helpers";
import { launch } from "./browser";
import { downloaded, fileBase, opener, set, settled } from "./site";

const browser = await launch();
afterAll(() => browser.close());
const open = opener(browser);

function latex(cwd, name) {
  const words = ["-halt-on-error", "-interaction=nonstopmode", name];
  const env = { ...process.env, max_print_line: "1000" };
  return spawnSync("pdflatex", words, { cwd, env, encoding: "utf8" });
}

/** Compiles a paper with no complaint, and gives its text. */
function compiled(cwd, name) {
  latex(cwd, name);
  const { status, stdout } = latex(cwd, name);
  expect(status, stdout).toBe(0);
  expect(stdout).not.toMatch(/Warning|Overfull/);
  const words = execFileSync("pdftotext", ["-raw", `${name}.pdf`, "-"], { cwd, encoding: "utf8" });
  return words.replace(/-\n/g, "").replace(/\s+/g, " ");
}

test("the chess paper follows a parameter, and so do the values that its page offers", async () => {
  const cwd = folder();
  await succeed(outnumbered(["new", "my_study"], { cwd }));
  await succeed(outnumbered(["run", "my_study"], { cwd }));
  const first = compiled(cwd, "my_study");
  expect(first).toMatch(/We compared 62,019 games.*was −0.0137 \(95% interval.*women scored less/);
  expect(first).toMatch(/Figure 1 shows.*Table 1: The effect.*Either 62,019 −0.0137/);
  expect(first).toContain("Figure 1: Women against men");

  const page = await open(`${fileBase(join(cwd, "out"))}my_study.html`);
  await set(page, "binWidth", "250");
  await settled(page);
  const fromPage = await downloaded(page, page.getByText("my_study-values.tex", { exact: true }));
  const fromRun = text(cwd, "out/values/my_study-values.tex");
  expect(fromRun).toContain("{binWidth}{125}");
  expect(String(fromPage)).toBe(fromRun.replace("{binWidth}{125}", "{binWidth}{250}"));

  await succeed(outnumbered(["run", "my_study", ...flags({ ages: false })], { cwd }));
  const second = compiled(cwd, "my_study");
  expect(second).toMatch(/We compared 62,453 games.*was 0.0041 \(95% interval.*women scored more/);
  expect(second).not.toMatch(/62,019|0\.0137|scored less|\bages?\b/);
});

// If anyone may speak, each sex hears as many remarks in all, so the ratio is men over women.
test("the Petrie paper follows a parameter, in a folder and under a number of ours", async () => {
  const cwd = folder();
  await succeed(outnumbered(["new", "my papers/01", "--petrie"], { cwd }));
  const paperWith = async (women) => {
    const settings = flags({ rule: "anyone", women, runs: 100 });
    await succeed(outnumbered(["run", "my papers/01", ...settings], { cwd }));
    return compiled(join(cwd, "my papers"), "01");
  };
  expect(await paperWith(7)).toMatch(/were 7 of 47 people.*exact ratio is 5\.71\..*Simulated data/);
  const second = await paperWith(15);
  expect(second).toMatch(/were 15 of 55 people.*exact ratio is 2\.67\./);
  expect(second).not.toMatch(/5\.71|of 47|7 women/);
});

describe("\\result", () => {
  const TEXT = "[a]_b 5% R&D \\emph{x} #1 ~^$ and $ <i> --";
  const out = folder();
  vi.stubEnv("OUTNUMBERED_OUT", out);
  const effect = { estimate: -1.234, low: -1.5, high: -0.9 };
  saveValues({ n_2: 12345, games: 10, effect, text: TEXT, größe: 3, gap: NaN }, { name: "a" });
  saveValues({ games: 20, OTHER: "Two" }, { name: "b" });
  vi.unstubAllEnvs();

  const write = (body, preamble = "", kind = "article") =>
    writeFileSync(
      join(out, "paper.tex"),
      String.raw`\documentclass{${kind}}\input{values/a}${preamble}\begin{document}${body}\end{document}`,
    );

  test("needs no package, and works in formulas", () => {
    write(String.raw`A\input{values/b}B \result{n_2}, \result{größe}, \result{OTHER}:
      $x=\result{effect.estimate}$, $\begin{array}{c}\result{effect}\end{array}$, $y^\result{n_2}$.`);
    expect(compiled(out, "paper").replaceAll(" ", "")).toContain(
      "AB12,345,3,Two:x=−1.23,−1.23(95%interval−1.50to−0.90),y12,345",
    );
  });

  test("works in captions, headings, capitals and bookmarks, and prints text as typed", () => {
    write(
      String.raw`\title{Of \result{n_2} games}\maketitle\tableofcontents\listoffigures
      \section{From \result{effect.interval}}\result{text}.
      \begin{figure}[ht]\caption{Up to \result{effect.high} in \result{n_2}}\end{figure}`,
      String.raw`\usepackage[T1]{fontenc}\usepackage{lmodern,hyperref}`,
      "amsart",
    );
    latex(out, "paper");
    const paper = compiled(out, "paper");
    expect(paper).toContain("OF 12,345 GAMES");
    expect(paper).toContain(TEXT);
    expect(paper.match(/From −1.50 to −0.90|Up to −0.90 in 12,345/g)).toHaveLength(4);
    expect(text(out, "paper.out").replaceAll("\\000", "")).toContain("-1.50\\040to\\040-0.90");
  });

  test("tells two files apart by a prefix", () => {
    write(
      String.raw`\result{games} and \result{b_1.games}`,
      String.raw`{\def\resultprefix{b_1.}\input{values/b}}`,
    );
    expect(compiled(out, "paper")).toContain("10 and 20");
  });

  test.each([
    ["\\result{gmaes}", "", /There is no result "gmaes"/],
    ["\\section{\\result{n_3}}", "", /There is no result "n_3"/],
    ["\\result{gap}", "", /"gap" does not exist with the notebook's parameters/],
    ["\\result{games}", "\\input{values/b}", /"games" was read from two files.*\\resultprefix/],
  ])("stops LaTeX at %s %s", (body, preamble, message) => {
    write(body, preamble);
    const { status, stdout } = latex(out, "paper");
    expect([status, stdout]).toEqual([1, expect.stringMatching(message)]);
  });
});
