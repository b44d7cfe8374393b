// Rewrites a cell so that its top-level declarations assign to variables that all cells share.
// It adds the places where Stop can end the cell, and leaves all other syntax to the engine.
// After one line of our own, the lines stay as they were typed, so that an error can name them.
import {
  type AnyNode,
  type ImportDeclaration,
  type Pattern,
  type VariableDeclaration,
} from "acorn";
import { toJavaScript, withObjectInBrackets } from "./javascript";

/** One run of a cell, as Stop sees it. Code that waits belongs to the turn in which it began. */
export interface Turn {
  /** Throws if Stop has ended this turn, and otherwise passes on the value. */
  check<Value>(value?: Value): Value | undefined;
  /** Runs code that does not wait, so that Stop can end it anywhere, even within a library. */
  run<Value>(work: () => Value): Value;
}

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
  /** Gives the turn of the cell that is running now, which may be a later one. */
  turn(): Turn;
  /** Passes on a promise's callback, made part of the present turn. */
  later(callback: unknown): unknown;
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

const isFunction = (node: AnyNode): boolean => /Function|StaticBlock/.test(node.type);

/** Tells whether this code waits, other than in the functions that it defines. */
const waits = (node: AnyNode): boolean =>
  node.type === "AwaitExpression" ||
  (node.type === "ForOfStatement" && node.await) ||
  (!isFunction(node) && childrenOf(node).some(waits));

/** Tells whether a stopped cell could go on here: in a loop's body, a `catch` or a `finally`. */
const couldRunOn = (node: AnyNode, parent: AnyNode): boolean =>
  parent.type === "TryStatement"
    ? node === parent.finalizer
    : /^(For|While|DoWhile|Catch)/.test(parent.type) && "body" in parent && node === parent.body;

const isPromiseCallback = (node: AnyNode, parent: AnyNode): boolean =>
  parent.type === "CallExpression" &&
  parent.callee.type === "MemberExpression" &&
  parent.callee.property.type === "Identifier" &&
  ["then", "catch", "finally"].includes(parent.callee.property.name) &&
  node !== parent.callee &&
  node.type !== "SpreadElement";

/** Gives the text that goes before and after a node. The `owner` is the function that holds it. */
function wrapperOf(node: AnyNode, parent: AnyNode, owner?: AnyNode): [string, string] | undefined {
  const isAsync = !owner || ("async" in owner && owner.async);
  if (node === testedBy(parent)) return [" $cell.test(", ")"];
  if (isPromiseCallback(node, parent)) return ["$cell.later((", "))"];
  if (couldRunOn(node, parent)) return [`{ ${isAsync ? "$turn" : "$cell.turn()"}.check(); `, "}"];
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
  const { code, program } = toJavaScript(withObjectInBrackets(cell));
  const names = new Set<string>();
  const edits: Edit[] = [];
  // Imports, functions and `var` take effect before the cell's first line.
  let hoisted = "";
  // The other new variables are declared just before the statement that sets them.
  let declared = "";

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

  /** sucrase writes an enum as a `var`, and a function that adds members to what that holds. */
  const isEnum = ({ start }: AnyNode): boolean =>
    /^var (\S+); \(function \(\1\)/.test(code.slice(start));

  function assignInstead(node: VariableDeclaration, parent: AnyNode): void {
    const { start, kind, declarations } = node;
    const own = declarations.flatMap(({ id }) => namesIn(id));
    const keepsValue = kind === "var" && (!isEnum(node) || names.has(own[0]));
    if (kind === "var") hoisted += declare(own);
    else declared += declare(own);
    const isLoopVariable =
      parent.type.startsWith("For") && "body" in parent && parent.body !== node;
    if (isLoopVariable) {
      hoisted += `${markSet(own)};`;
      edits.push([start, start + kind.length, ""]);
      return declarations.forEach((declarator) => visit(declarator, node));
    }
    edits.push([start, start + kind.length, "void ("]);
    for (const declarator of declarations) {
      visit(declarator, node);
      const value = declarator.init || keepsValue ? "" : " = undefined";
      insert(declarator.end, `${value}, ${markSet(namesIn(declarator.id))}`);
    }
    insert(declarations.at(-1)!.end, code[node.end - 1] === ";" ? ")" : ");");
  }

  function visit(node: AnyNode, parent: AnyNode, owner?: AnyNode): void {
    refuseModuleSyntax(node);
    const isTop = parent.type === "Program" || parent.type.startsWith("Export");
    let closing = "";
    if (node.type === "VariableDeclaration" && !isTop && isEnum(node)) {
      // An enum belongs to its block.
      if (!owner) edits.push([node.start, node.start + "var".length, "let"]);
    } else if (node.type === "VariableDeclaration" && !owner && (isTop || node.kind === "var")) {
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
      declared += declare([node.id.name]);
      insert(node.start, `${node.id.name} = `);
      closing = `; ${markSet([node.id.name])};`;
    } else if (node.type === "ImportExpression") {
      edits.push([node.start, node.start + "import".length, "$import"]);
    } else if (node.type === "AwaitExpression") {
      insert(node.start, " $cell.turn().check(");
      insert(node.start + "await".length, ` $cell.at(${node.loc!.start.line},`);
      closing = "))";
    }
    if ("async" in node && node.async && node.body.type === "BlockStatement")
      insert(node.body.start + 1, "const $turn = $cell.turn();");
    const inner = isFunction(node) ? node : owner;
    for (const child of childrenOf(node)) {
      const wrapper = wrapperOf(child, node, inner);
      if (wrapper) insert(child.start, wrapper[0]);
      visit(child, node, inner);
      if (wrapper) insert(child.end, wrapper[1]);
    }
    if (closing) insert(node.end, closing);
  }

  const last = program.body.filter(({ type }) => type !== "EmptyStatement").at(-1);
  const firstWait = program.body.find(waits)?.start ?? Infinity;
  for (const statement of program.body) {
    const { start, end, type } = statement;
    const gives = statement === last && type === "ExpressionStatement" ? "return " : "";
    // The host runs a cell up to its first wait in one piece, and we run each later statement so.
    const isPiece = start > firstWait && !waits(statement) && !/Function|Export/.test(type);
    const opening: Edit = [start, start, ""];
    edits.push(opening);
    declared = "";
    visit(statement, program);
    opening[2] = `;${declared}${gives}${isPiece ? `$turn.run(() => { ${gives}` : ""}`;
    if (isPiece) insert(end, "});");
  }

  // The sort is stable, so edits at one place keep the order in which they were made.
  const body = edits
    .sort(([a], [b]) => a - b)
    .reduceRight((text, [start, end, edit]) => text.slice(0, start) + edit + text.slice(end), code);
  const hasNewNames = [...names].some((name) => !known.has(name));
  const opening = [
    hasNewNames ? "$cell.keep(($code) => eval($code));" : "",
    "const $turn = $cell.turn();",
    "const $import = async (name) => $cell.load(name);",
    hoisted,
  ];
  return { code: `async function ($cell) { ${opening.join(" ")}\n${body}\n}`, names };
}
