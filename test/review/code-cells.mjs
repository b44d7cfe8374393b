// Finds a notebook's code cells, and where each stands in its file.
import { parseExpressionAt } from "acorn";

const field = (node, name) => node.properties.find(({ key }) => key.value === name).value;

/**
 * Gives each code cell's code and tags, its name in messages, and the syntax node of its source.
 * Cells are numbered among the code cells, as in the messages of `outnumbered run`.
 */
export function codeCells(file) {
  const tree = parseExpressionAt(file, 0, { ecmaVersion: "latest", locations: true });
  const nodes = field(tree, "cells").elements;
  return JSON.parse(file)
    .cells.map((cell, at) => ({ ...cell, node: field(nodes[at], "source") }))
    .filter(({ cell_type }) => cell_type === "code")
    .map(({ source, metadata, node }, at) => ({
      name: `code cell ${at + 1}`,
      code: [source].flat().join(""),
      tags: metadata?.tags ?? [],
      node,
    }));
}
