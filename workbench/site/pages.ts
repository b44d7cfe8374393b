// The executed notebooks as web pages that work from the file system.
import { join } from "node:path";
import { groupBy } from "../../lib/basics/lists";
import type { Change } from "../cells/node/change";
import { VERSION } from "../cells/node/files";
import type { Ledger } from "../cells/node/ledger";
import { pageOf, SOURCES } from "../cells/node/records";
import { withMarks } from "../kernel/defaults";
import { nameOf, type Notebook, notebooksIn, readNotebook } from "../kernel/ipynb";
import { joined } from "../kernel/messages";
import { ASSETS } from "./assets";
import { obstacleIn } from "./live";
import { failureHtml, link, notebookBody } from "./notebook-page";
import { findingOf } from "./opening";
import { escape } from "./outputs";
import { prose } from "./prose";

interface Entry {
  name: string;
  notebook: Notebook;
  title: string;
  /** Its first paragraph. */
  opening: string;
}

function page(title: string, body: string, header = "", footer = ""): string {
  const styles = ["page.css", "katex.min.css"].map(
    (file) => `<link rel="stylesheet" href="${ASSETS}/${file}">`,
  );
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title><link rel="icon" href="data:,">${styles.join("")}
<script defer src="${ASSETS}/page.js"></script></head>
<body><header>${header}</header><main>${body}</main><footer>${footer}</footer></body></html>
`;
}

/** With the number that its file's name starts with. */
const labelOf = ({ name, title }: Pick<Entry, "name" | "title">): string =>
  [/^\d+/.exec(name)?.[0], title].filter(Boolean).join(" · ");

function entryHtml(ledger: Ledger, { name, notebook, title, opening }: Entry): string {
  const { headline = title, text, figure } = findingOf(notebook);
  const heading = link(pageOf(name), labelOf({ name, title: headline }));
  return `<article><div><h3>${heading}</h3>${failureHtml(ledger, name, notebook)}
${text || prose(opening)}</div>${figure}</article>`;
}

const bySubject = (entries: Entry[]): [subject: string, own: Entry[]][] => [
  ...groupBy(entries, ({ notebook }) => notebook.metadata.subject ?? "Notebooks"),
];

function indexBody(ledger: Ledger, entries: Entry[]): string {
  const canRun = entries.some(({ notebook }) => !obstacleIn(notebook));
  const invitation = `<span class="screen-only">Change a value on any page, and it runs again.</span>`;
  return [
    `<h1>Outnumbered</h1><p>What being a minority does to the numbers, in models of sexist remarks and in real chess games. ${canRun ? invitation : ""}</p>`,
    ...bySubject(entries).flatMap(([subject, own]) => [
      `<h2>${escape(subject)}</h2>`,
      prose(own.map(({ notebook }) => notebook.metadata.introduction).find(Boolean) ?? ""),
      ...own.map((entry) => entryHtml(ledger, entry)),
    ]),
  ].join("\n");
}

/** A page for every notebook that we have written to out/, in this run or an earlier one. */
export function writePages(change: Change): void {
  const found = notebooksIn(join(change.out, "notebooks")).flatMap((path): Entry[] => {
    const name = nameOf(path);
    // A page shows and hides these marks itself, as its reader changes things.
    const notebook = withMarks(readNotebook(path), false);
    const [, title = name, opening = ""] =
      /^# (.+)(?:\n\n([^]+?)(?:\n\n|$))?/.exec(joined(notebook.cells[0]?.source ?? "")) ?? [];
    return notebook.metadata.outnumbered ? [{ name, notebook, title, opening }] : [];
  });
  // Next and Previous follow the index.
  const entries = bySubject(found).flatMap(([, own]) => own);
  entries.forEach(({ name, notebook, title }, index) => {
    const neighbours = Object.entries({
      Previous: entries[index - 1],
      Next: entries[index + 1],
    }).filter(([, entry]) => entry);
    const links = (words: (side: string, entry: Entry) => string): string =>
      neighbours.map(([side, entry]) => link(pageOf(entry.name), words(side, entry))).join(" ");
    const header = `<nav aria-label="Notebooks">${link("index.html", "All notebooks")} ${links((side) => side)}</nav>`;
    const footer = `<nav aria-label="Read on">${links((side, entry) => `${side}: ${labelOf(entry)}`)}</nav>`;
    change.write(pageOf(name), page(title, notebookBody(change, name, notebook), header, footer));
  });
  change.write(
    "index.html",
    page(
      "Outnumbered",
      indexBody(change, entries),
      "",
      `Version ${VERSION}. ${link(SOURCES, "The sources, for BibTeX")}.`,
    ),
  );
}
