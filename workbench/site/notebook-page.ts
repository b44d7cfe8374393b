// The body of one notebook's page.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Ledger } from "../cells/node/ledger";
import { addressOf, recordOf, SOURCES } from "../cells/node/records";
import { isAboutDefaults, NOT_THIS_RUN, wasChanged } from "../kernel/defaults";
import { type Cell, hasTag, type Notebook, parametersCell, readNotebook } from "../kernel/ipynb";
import { endsNotebook, joined } from "../kernel/messages";
import { readParameters } from "../kernel/parameters";
import { copyOf, failedOf } from "../kernel/stage";
import { highlight } from "./highlight";
import { liveOf, obstacleIn } from "./live";
import { isMoved, openingHtml } from "./opening";
import { type Context, escape, outputsHtml, leftBehind } from "./outputs";
import { prose, withHeadingLinks } from "./prose";

export const link = (path: string, text: string): string =>
  `<a href="${addressOf(path)}">${escape(text)}</a>`;

const parametersOf = (notebook: Notebook): string[][] =>
  readParameters(joined(parametersCell(notebook)?.source ?? "")).map(({ name, value }) => [
    name,
    JSON.stringify(value),
  ]);

/** Says that this run failed, or that a later one did and so left this one in place. */
export function failureHtml(ledger: Ledger, name: string, notebook: Notebook): string {
  const failure = notebook.metadata.outnumbered?.failure;
  if (failure) return `<pre class="problem" data-stored>This run failed. ${escape(failure)}</pre>`;
  const failed = failedOf(name) + copyOf(name);
  if (!ledger.isOurs(failed)) return "";
  const later = readNotebook(join(ledger.out, failed)).metadata.outnumbered?.failure;
  const values = parametersOf(notebook).map((parameter) => parameter.join(" = "));
  const which = values.length ? `, with ${escape(values.join(", "))}` : "";
  return `<pre class="problem" data-stored>The latest run failed. ${escape(later)}</pre>
<p class="notice" data-stored>These results and their files are from the last good run${which}. ${link(failed, "The failed run's notebook")} is kept apart.</p>`;
}

function cellHtml(cell: Cell, context: Context, notebook: Notebook): string {
  const { cell_type: type, source, outputs = [], metadata } = cell;
  const text = joined(source);
  if (type === "markdown" && hasTag(cell, "answer")) return "";
  if (isAboutDefaults(cell))
    return `<div class="defaults${wasChanged(notebook) ? " other-run" : ""}"><p class="warning">${NOT_THIS_RUN}</p>${prose(text)}</div>`;
  if (type === "markdown") return prose(text);
  const code = `<pre><code>${highlight(text)}</code></pre>`;
  if (type !== "code") return code;
  const tags = metadata?.tags ?? [];
  const lines = text.split("\n").length;
  const fold = tags.includes("parameters") || tags.includes("unfolded") ? " open" : "";
  const label = tags.includes("parameters")
    ? "Code of the parameters"
    : `Code (${lines} ${lines === 1 ? "line" : "lines"})`;
  const moved = isMoved(cell, notebook);
  return `<div class="cell${moved ? " moved" : ""}${endsNotebook(outputs) ? " end" : ""}" data-tags="${escape(tags.join(" "))}"><details${fold}><summary>${label}</summary>${code}</details>
<div class="outputs">${outputsHtml(moved ? leftBehind(outputs, hasTag(cell, "lead")) : outputs, context)}</div></div>`;
}

/** Puts a cell tagged `folded` behind a fold, which starts open only if the cell failed. */
function withFold(cell: Cell, html: string): string {
  if (!hasTag(cell, "folded")) return html;
  const hasFailed = cell.outputs?.some(({ output_type }) => output_type === "error");
  return `<details class="folded"${hasFailed ? " open" : ""}><summary>Show the answer</summary>${html}</details>`;
}

function recordHtml(out: string, name: string, notebook: Notebook): string {
  const { version, data = [] } = notebook.metadata.outnumbered!;
  const rows = [
    ...parametersOf(notebook),
    ...data.map(({ file, sha256 }) => [`SHA-256 of ${file}`, sha256]),
    ...(version ? [["Version of Outnumbered", version]] : []),
  ].map(([key, value]) => `<tr><th scope="row">${escape(key)}</th><td>${escape(value)}</td></tr>`);
  const files = [link(copyOf(name), "The stored notebook")];
  if (existsSync(join(out, recordOf(name))))
    files.push(link(recordOf(name), "the record of each file (JSON)"));
  return `<section class="about"><h2>Parameters and checksums</h2><p>Of the stored run. ${files.join(", and ")}. ${link(SOURCES, "The sources, for BibTeX")}.</p><table class="record">${rows.join("")}</table></section>`;
}

export function notebookBody(ledger: Ledger, name: string, notebook: Notebook): string {
  const context: Context = {
    // A page offers only what its run made, and nobody has replaced since.
    linkTo: (path, words) => (ledger.isOurs(path) ? link(path, words) : ""),
    prose,
  };
  const cells = notebook.cells.map((cell) => withFold(cell, cellHtml(cell, context, notebook)));
  const { html, contents } = withHeadingLinks(
    [...cells, recordHtml(ledger.out, name, notebook)].join("\n"),
  );
  const [, title = `<h1>${escape(name)}</h1>`, rest] = /^(<h1>.*?<\/h1>)?([^]*)$/.exec(html)!;
  const obstacle = obstacleIn(notebook);
  const live = JSON.stringify(liveOf(name, notebook)).replaceAll("<", "\\u003c");
  return [
    title,
    failureHtml(ledger, name, notebook),
    openingHtml(notebook),
    obstacle
      ? `<p class="notice screen-only">This page cannot be changed here, because its notebook needs ${escape(obstacle)}. To change it, open ${link(copyOf(name), "the notebook")} where Outnumbered is installed.</p>`
      : `<script type="application/json" data-live>${live}</script>`,
    `<nav aria-label="Contents"><details><summary>Contents</summary><ul>${contents.join("")}</ul></details></nav>`,
    rest,
  ].join("\n");
}
