// Rewrites a cell so that its top-level declarations assign to variables that all cells share.
// After one line of our own, the lines stay as they were typed, so that an error can name them.
import {
  type AnyNode,
  type ImportDeclaration,
  parse,
  type Pattern,
  type VariableDeclaration,
} from "acorn";
import { transform } from "sucrase";

/** What a translated cell is given, under the name `$cell`. */
export interface CellHooks {
  /** Notes that these variables now have their values. */
  set(...names: string[]): void;
  /** Takes a way to run code in this cell's scope, where later cells must then run. */
  keep(evaluate: (code: string) => unknown): void;
  /** Passes on what is awaited at this line, so that its failure can name the line. */
  at<Value>(line: number, value: Value): Value;
  /** Passes on a value that is about to be taken for true or false, if it can be. */
  test<Value>(value: Value): Value;
  /** Gives a module as `import * as` would. */
  load(name: string): Record<string, unknown>;
}

type Edit = [start: number, end: number, text: string];

function namesIn(pattern: Pattern | null): string[] {
  if (pattern?.type === "Identifier") return [pattern.name];
  if (pattern?.type === "ArrayPattern") return pattern.elements.flatMap(namesIn);
  if (pattern?.type === "RestElement") return namesIn(pattern.argument);
  if (pattern?.type === "AssignmentPattern") return namesIn(pattern.left);
  if (pattern?.type !== "ObjectPattern") return [];
  return pattern.properties.flatMap((part) =>
    namesIn(part.type === "Property" ? part.value : part),
  );
}

const childrenOf = (node: AnyNode): AnyNode[] =>
  Object.values(node)
    .flat()
    .filter((child) => typeof child?.type === "string");

/** Gives the expression that this node takes for true or false, unless it plainly is one or the other. */
function testedBy(node: AnyNode): AnyNode | undefined {
  let tested: AnyNode | undefined;
  if (node.type === "LogicalExpression" && node.operator !== "??") tested = node.left;
  if (node.type === "UnaryExpression" && node.operator === "!") tested = node.argument;
  if (node.type === "IfStatement" || node.type === "ConditionalExpression") tested = node.test;
  return tested && /^(Call|Member)Expression|Identifier/.test(tested.type) ? tested : undefined;
}

/** Refuses what only a module may hold. The engine would too, but without a line. */
function refuseModuleSyntax(node: AnyNode): void {
  const isMeta = node.type === "MetaProperty" && node.meta.name === "import";
  if (!isMeta && !/^Export(Default|All)Declaration/.test(node.type)) return;
  const message = isMeta ? "A cell has no import.meta." : "A cell needs no export. Remove it.";
  throw Object.assign(new SyntaxError(message), { loc: node.loc!.start });
}

/** Gives each imported name with the expression for its value. */
const importsOf = ({ specifiers, source }: ImportDeclaration): [name: string, value: string][] =>
  specifiers.map((part) => {
    const module = `$cell.load(${source.raw})`;
    if (part.type === "ImportNamespaceSpecifier") return [part.local.name, module];
    if (part.type === "ImportDefaultSpecifier") return [part.local.name, `${module}.default`];
    const member = part.imported.type === "Identifier" ? part.imported.name : part.imported.value;
    return [part.local.name, `${module}[${JSON.stringify(member)}]`];
  });

/**
 * Gives the cell as an async function of `$cell`, and the names that it declares. A name that is
 * not among the `known` ones gets a new variable, and a known one keeps the variable that it has.
 * @example
 * // With `a` known, `const a = 1, b = 2` becomes, in effect:
 * let b; a = 1; $cell.set("a"); b = 2; $cell.set("b");
 */
export function translate(cell: string, known: Set<string>): { code: string; names: Set<string> } {
  const { code } = transform(cell, {
    transforms: ["typescript"],
    keepUnusedImports: true,
    disableESTransforms: true,
  });
  const program = parse(code, { ecmaVersion: "latest", sourceType: "module", locations: true });
  const names = new Set<string>();
  const edits: Edit[] = [];
  // Imports, functions and `var` take effect before the cell's first line.
  let hoisted = "";

  const insert = (at: number, text: string): void => void edits.push([at, at, text]);
  const remove = (start: number, end: number): void =>
    void edits.push([start, end, `;${code.slice(start, end).replace(/[^\n]/g, "")}`]);
  const markSet = (own: string[]): string => `$cell.set(${own.map((name) => `"${name}"`)})`;

  function declare(own: string[]): string {
    const fresh = [...new Set(own)].filter((name) => !known.has(name) && !names.has(name));
    for (const name of own) names.add(name);
    return fresh.length ? `let ${fresh};` : "";
  }

  function hoist(name: string, value: string): void {
    hoisted += `${declare([name])} ${name} = ${value}; ${markSet([name])};`;
  }

  function assignInstead(node: VariableDeclaration, parent: AnyNode): void {
    const { start, kind, declarations } = node;
    const own = declarations.flatMap(({ id }) => namesIn(id));
    const fresh = declare(own);
    if (kind === "var") hoisted += fresh;
    const isLoopVariable =
      parent.type.startsWith("For") && "body" in parent && parent.body !== node;
    if (isLoopVariable) {
      hoisted += `${markSet(own)};`;
      edits.push([start, start + kind.length, ""]);
      return declarations.forEach((declarator) => visit(declarator, node, false));
    }
    edits.push([start, start + kind.length, `${kind === "var" ? "" : fresh} void (`]);
    for (const declarator of declarations) {
      visit(declarator, node, false);
      const value = declarator.init || kind === "var" ? "" : " = undefined";
      insert(declarator.end, `${value}, ${markSet(namesIn(declarator.id))}`);
    }
    insert(declarations.at(-1)!.end, code[node.end - 1] === ";" ? ")" : ");");
  }

  function visit(node: AnyNode, parent: AnyNode, inFunction: boolean): void {
    refuseModuleSyntax(node);
    const isTop = parent.type === "Program" || parent.type.startsWith("Export");
    let closing = "";
    if (node.type === "VariableDeclaration" && !inFunction && (isTop || node.kind === "var")) {
      return assignInstead(node, parent);
    } else if (node.type === "ImportDeclaration") {
      hoisted += `$cell.load(${node.source.raw});`;
      for (const [name, value] of importsOf(node)) hoist(name, value);
      return remove(node.start, node.end);
    } else if (node.type === "ExportNamedDeclaration") {
      remove(node.start, node.declaration?.start ?? node.end);
      if (!node.declaration) return;
    } else if (node.type === "FunctionDeclaration" && isTop && node.id) {
      const { name, start } = node.id;
      insert(start, "$$");
      hoist(name, `Object.defineProperty($$${name}, "name", { value: "${name}" })`);
    } else if (node.type === "ClassDeclaration" && isTop && node.id) {
      insert(node.start, `;${declare([node.id.name])} ${node.id.name} = `);
      closing = `; ${markSet([node.id.name])};`;
    } else if (node.type === "ImportExpression") {
      edits.push([node.start, node.start + "import".length, "$import"]);
    } else if (node.type === "AwaitExpression") {
      insert(node.start + "await".length, ` $cell.at(${node.loc!.start.line},`);
      closing = ")";
    }
    const isInside = inFunction || /Function|StaticBlock/.test(node.type);
    const tested = testedBy(node);
    for (const child of childrenOf(node)) {
      if (child === tested) insert(child.start, " $cell.test(");
      visit(child, node, isInside);
      if (child === tested) insert(child.end, ")");
    }
    if (closing) insert(node.end, closing);
  }

  const last = program.body.filter(({ type }) => type !== "EmptyStatement").at(-1);
  for (const statement of program.body) {
    if (statement === last && last.type === "ExpressionStatement") insert(last.start, "return ");
    visit(statement, program, false);
  }

  // The sort is stable, so edits at one place keep the order in which they were made.
  const body = edits
    .sort(([a], [b]) => a - b)
    .reduceRight((text, [start, end, edit]) => text.slice(0, start) + edit + text.slice(end), code);
  const hasNewNames = [...names].some((name) => !known.has(name));
  const opening = [
    hasNewNames ? "$cell.keep(($code) => eval($code));" : "",
    "const $import = async (name) => $cell.load(name);",
    hoisted,
  ];
  return { code: `async function ($cell) { ${opening.join(" ")}\n${body}\n}`, names };
}
