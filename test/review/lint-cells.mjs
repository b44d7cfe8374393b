// An ESLint processor, which shows it a notebook's code cells as one program.
import { codeCells } from "./code-cells.mjs";

/** For each notebook, this lists the cell that each line of its program is in. */
const placesByPath = new Map();

function preprocess(file, path) {
  const cells = codeCells(file);
  const places = cells.flatMap((cell) =>
    cell.code.split("\n").map((_, at, { length }) => ({ cell, at, isLast: at === length - 1 })),
  );
  placesByPath.set(path, places);
  return [{ filename: "cells.ts", text: cells.map(({ code }) => code).join("\n") }];
}

/** Readers are invited to set the variables of cells with these tags. */
const EDITED = ["parameters", "unfolded"];

/** What readers may set is a `let`, and a cell shows its last expression. */
function isUsualInCells({ ruleId, line, endLine }, places) {
  if (ruleId === "prefer-const")
    return places[line - 1].cell.tags.some((tag) => EDITED.includes(tag));
  return ruleId === "@typescript-eslint/no-unused-expressions" && places[endLine - 1].isLast;
}

function postprocess([messages = []], path) {
  const places = placesByPath.get(path);
  return messages
    .filter((message) => !isUsualInCells(message, places))
    .map(({ ruleId, severity, fatal, message, line }) => {
      const { cell, at } = places[line - 1] ?? places[0];
      const { start } = (cell.node.elements?.[at] ?? cell.node).loc;
      return {
        ruleId,
        severity,
        fatal,
        message: `In ${cell.name}, line ${at + 1}: ${message}`,
        line: start.line,
        column: start.column + 1,
      };
    });
}

export default { meta: { name: "notebook-cells" }, preprocess, postprocess };
