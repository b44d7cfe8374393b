// Markdown cells as HTML.
import katex from "@vscode/markdown-it-katex";
import MarkdownIt from "markdown-it";
import { highlight } from "./highlight";
import { tableBox } from "./table-box";

const markdown = new MarkdownIt({
  highlight: (code, language) => (/^(ts|typescript)$/.test(language) ? highlight(code) : ""),
}).use(katex);

/** Links between notebooks become links between their pages. */
export const prose = (text: string): string =>
  markdown
    .render(text)
    .replace(/(<a href="[^"/:]+)\.ipynb/g, "$1.html")
    .replace(/<table>[^]*?<\/table>/g, tableBox);

/** Gives each heading an address and a link to it, and lists the sections. */
export function withHeadingLinks(html: string): { html: string; contents: string[] } {
  const contents = [] as string[];
  const taken = new Set<string>();
  const linked = html.replace(/<h([23])>(.*?)<\/h\1>/g, (_, level, inner: string) => {
    const words = inner.replace(/<[^>]*>/g, "");
    let id =
      words
        .toLowerCase()
        .replace(/&\w+;|'/g, "")
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-") ?? "section";
    while (taken.has(id)) id += "-again";
    taken.add(id);
    contents.push(`<li class="level-${level}"><a href="#${id}">${words}</a></li>`);
    return `<h${level} id="${id}">${inner}&nbsp;<a class="anchor" href="#${id}" aria-label="Link to ${words}">#</a></h${level}>`;
  });
  return { html: linked, contents };
}
