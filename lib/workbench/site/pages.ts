// The executed notebooks as web pages that work from the file system.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import katex from "@vscode/markdown-it-katex";
import highlighter from "highlight.js/lib/core";
import typescript from "highlight.js/lib/languages/typescript";
import MarkdownIt from "markdown-it";
import { type Display, PLOTLY_TYPE } from "../cells/host";
import { PACKAGE_ROOT, VERSION, writeWhole } from "../cells/node/files";
import { addressOf, pageOf, recordOf, sha256Of } from "../cells/node/records";
import { type Cell, joined, nameOf, notebooksIn, readNotebook } from "../kernel/ipynb";
import type { Output } from "../kernel/messages";

highlighter.registerLanguage("typescript", typescript);
const highlight = (code: string): string =>
  highlighter.highlight(code, { language: "typescript" }).value;
const markdown = new MarkdownIt({
  highlight: (code, language) => (/^(ts|typescript)$/.test(language) ? highlight(code) : ""),
}).use(katex);
const { escapeHtml: escape } = markdown.utils;

const ASSETS = "outnumbered-assets";
const MARK = '<meta name="generator" content="outnumbered">';

/** Pages in `out` that these notebooks would replace, and that we did not write. */
export function foreignPages(out: string, names: string[]): string[] {
  const paths = ["index.html", ...names.map(pageOf)].map((file) => join(out, file));
  return paths.filter((path) => existsSync(path) && !readFileSync(path, "utf8").includes(MARK));
}

/** Links between notebooks become links between their pages. */
const prose = (text: string): string =>
  markdown.render(text).replace(/(<a href="[^"/:]+)\.ipynb/g, "$1.html");
const link = (path: string, text: string): string =>
  `<a href="${addressOf(path)}">${escape(text)}</a>`;

function page(title: string, body: string): string {
  const styles = ["page.css", "github.css", "katex.min.css"].map(
    (file) => `<link rel="stylesheet" href="${ASSETS}/${file}">`,
  );
  const scripts = body.includes("data-plot") ? ["plotly.min.js", "page.js"] : [];
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
${MARK}<title>${escape(title)}</title><link rel="icon" href="data:,">${styles.join("")}</head>
<body><main>${body}</main>${scripts.map((file) => `<script src="${ASSETS}/${file}"></script>`).join("")}</body></html>
`;
}

function figureHtml({ data, metadata }: Display, files: string[], notebook: string): string {
  const { figure, phoneLayout } = metadata?.outnumbered ?? {};
  const alt = escape(joined(data["text/plain"] ?? "A figure"));
  const image = data["image/png"]
    ? `<img alt="${alt}" src="data:image/png;base64,${escape(joined(data["image/png"]))}">`
    : "";
  if (!data[PLOTLY_TYPE]) return `<figure>${image}</figure>`;
  const links = ["svg", "pdf", "png", "tiff", "csv"].flatMap((ending) => {
    const path = `${ending === "csv" ? "tables" : "figures"}/${notebook}-${figure}.${ending}`;
    return files.includes(path)
      ? link(path, ending === "csv" ? "its numbers (CSV)" : ending.toUpperCase())
      : [];
  });
  const plot = escape(JSON.stringify({ plot: data[PLOTLY_TYPE], phoneLayout }));
  return `<figure><div role="img" aria-label="${alt}" data-plot="${plot}">${image}</div>
<figcaption>${links.join(" · ")}</figcaption></figure>`;
}

function outputHtml(output: Output, files: string[], notebook: string): string {
  const block = (kind: string, text: string): string =>
    `<pre class="${kind}">${escape(text)}</pre>`;
  if (output.output_type === "error") return block("problem", output.traceback.join("\n"));
  if (output.output_type === "stream")
    return block(output.name === "stderr" ? "problem" : "output", joined(output.text));
  const { data, metadata } = output;
  if (metadata?.outnumbered?.saved) return "";
  if (data[PLOTLY_TYPE] || data["image/png"]) return figureHtml(output, files, notebook);
  if (data["text/html"]) return `<div class="output">${joined(data["text/html"])}</div>`;
  if (data["text/markdown"])
    return `<div class="output">${prose(joined(data["text/markdown"]))}</div>`;
  return block("output", joined(data["text/plain"] ?? ""));
}

function cellHtml(
  { cell_type: type, source, outputs = [] }: Cell,
  files: string[],
  notebook: string,
): string {
  if (type === "markdown") return prose(joined(source));
  const results = outputs.map((output) => outputHtml(output, files, notebook));
  return [`<pre><code>${highlight(joined(source))}</code></pre>`, ...results].join("\n");
}

/** Of the files that a run made, by their checksums, those that are still as it made them. */
const unchanged = (out: string, made: Record<string, string | undefined>): string[] =>
  Object.keys(made).filter(
    (path) => existsSync(join(out, path)) && sha256Of(readFileSync(join(out, path))) === made[path],
  );

function copyAssets(folder: string): void {
  const own = ["page.css", "page.js"].map((file) =>
    join(PACKAGE_ROOT, "lib", "workbench", "site", "browser", file),
  );
  const formulas = require.resolve("katex/dist/katex.min.css");
  for (const file of [
    ...own,
    formulas,
    require.resolve("highlight.js/styles/github.css"),
    require.resolve("plotly.js-dist-min"),
  ]) {
    writeWhole(join(folder, basename(file)), readFileSync(file));
  }
  cpSync(join(dirname(formulas), "fonts"), join(folder, "fonts"), {
    recursive: true,
    filter: (path) => !/\.(ttf|woff)$/.test(path),
  });
}

/** A page for every notebook that we have written to `out`, in this run or an earlier one. */
export function writePages(out: string): void {
  const entries = notebooksIn(join(out, "notebooks")).flatMap((path) => {
    const [name, { cells, metadata }] = [nameOf(path), readNotebook(path)];
    if (!metadata.outnumbered) return [];
    const opening = /^# (.+)(?:\n\n([^]+?)(?:\n\n|$))?/.exec(joined(cells[0]?.source ?? ""));
    const [, title = name, summary = ""] = opening ?? [];
    const { failure, files: made = {} } = metadata.outnumbered;
    const files = unchanged(out, made);
    const warning = failure ? `<pre class="problem">This run failed. ${escape(failure)}</pre>` : "";
    const record = recordOf(name);
    const links = [
      link("index.html", "All notebooks"),
      link(`notebooks/${name}.ipynb`, "This notebook"),
    ];
    if (existsSync(join(out, record))) links.push(link(record, "Parameters and checksums"));
    const body = [
      `<nav>${links.join(" · ")}</nav>`,
      warning,
      ...cells.map((cell) => cellHtml(cell, files, name)),
    ];
    const file = pageOf(name);
    writeWhole(join(out, file), page(title, body.join("\n")));
    return `<h2>${link(file, title)}</h2>${warning}${prose(summary)}`;
  });
  const heading = `<h1>Outnumbered</h1><p>What being a minority does to the numbers. Version ${VERSION}.</p>`;
  writeWhole(join(out, "index.html"), page("Outnumbered", [heading, ...entries].join("\n")));
  copyAssets(join(out, ASSETS));
}
