import highlighter from "highlight.js/lib/core";
import typescript from "highlight.js/lib/languages/typescript";

highlighter.registerLanguage("typescript", typescript);

export const highlight = (code: string): string =>
  highlighter.highlight(code, { language: "typescript" }).value;
