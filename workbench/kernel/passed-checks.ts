// Spares a cell a second type check, while it and the types that it uses stay as they were.
import { join } from "node:path";
import ts from "@tslab/typescript-for-tslab";
import type { Converter } from "tslab/dist/converter";
import { nodesOf, parseCell } from "./cell-syntax";

/** One statement of the declarations that tslab keeps between cells. */
interface Declaration {
  text: string;
  kind: ts.SyntaxKind;
  names: string[];
  mentions: string[];
}

/** A check that found no error. */
interface Pass {
  /** The names that the cell takes from elsewhere. */
  uses: string[];
  /** The names whose declarations it replaces, and those of them that it sets to a plain value. */
  declares: string[];
  values: string[];
  /** The earlier declarations on which the check depended, and the new ones that it gave. */
  basis: string;
  written: Declaration[];
}

const { VariableStatement, FunctionDeclaration, ImportDeclaration } = ts.SyntaxKind;
const REFERENCE = /^\/\/\/ <reference .*\n/gm;
const OUR_BUILD = join(__dirname, "../../").replaceAll("\\", "/");

/** Gives the names that are looked up in a scope, as a field's name or a new one is not. */
const referencesIn = (root: ts.Node): ts.Identifier[] =>
  nodesOf(root)
    .filter(ts.isIdentifier)
    .filter(
      (node) =>
        (node.parent as ts.NamedDeclaration).name !== node ||
        ts.isShorthandPropertyAssignment(node.parent) ||
        ts.isExportSpecifier(node.parent),
    );

/** Gives no names for the kinds of statement that tslab does not carry from cell to cell. */
function namesOf(statement: ts.Statement): string[] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.map(({ name }) => name.getText());
  if (ts.isModuleDeclaration(statement) || ts.isImportEqualsDeclaration(statement)) return [];
  const named = ts.isImportDeclaration(statement) ? nodesOf(statement) : [statement];
  return named.flatMap((node) => (node as ts.NamedDeclaration).name?.getText() ?? []);
}

const declarationsIn = (text: string): Declaration[] =>
  parseCell(text.replace(REFERENCE, "")).statements.map((statement) => ({
    text: statement.getFullText().trim(),
    kind: statement.kind,
    names: namesOf(statement),
    mentions: referencesIn(statement).map((node) => node.text),
  }));

const declaresAny = ({ names }: Declaration, among: string[]): boolean =>
  names.some((name) => among.includes(name));

/** Gives the text of all the declarations that can affect a cell, directly or through others. */
function basisOf(pass: Omit<Pass, "basis">, all: Declaration[]): string {
  const counts = (earlier: Declaration): boolean => {
    const { kind, names, text } = earlier;
    if (names.length === 0 || declaresAny(earlier, pass.uses)) return true;
    // Any import can bring global types, so it counts unless the cell itself repeats it.
    if (kind === ImportDeclaration) return !pass.written.some((own) => own.text === text);
    // A value simply replaces a value, but of a class or a type a part may live on.
    const isReplaced =
      [VariableStatement, FunctionDeclaration].includes(kind) &&
      names.every((name) => pass.values.includes(name));
    return declaresAny(earlier, pass.declares) && !isReplaced;
  };
  const basis = new Set(all.filter(counts));
  for (const { mentions } of basis)
    for (const each of all) if (declaresAny(each, mentions)) basis.add(each);
  // The order in which cells ran does not count, but that of a function's overloads does.
  return all
    .filter((each) => basis.has(each))
    .sort((a, b) => a.names.join().localeCompare(b.names.join()))
    .map(({ text }) => text)
    .join("\n");
}

/** Describes the check that this program has just passed. */
function passOf(program: ts.Program, before: Declaration[], after: Declaration[]): Pass {
  const cell = program.getSourceFiles().find(({ fileName }) => /__tslab__\.ts$/.test(fileName))!;
  const checker = program.getTypeChecker();
  const isCellsOwn = (node: ts.Identifier): boolean => {
    const symbol = ts.isShorthandPropertyAssignment(node.parent)
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node);
    return symbol?.declarations?.[0]?.getSourceFile() === cell;
  };
  const locals = [...(cell as unknown as { locals: Map<string, ts.Symbol> }).locals.values()];
  const own = locals.map(({ name }) => name);
  const changed = after.filter(({ text }) => !before.some((old) => old.text === text));
  const declares = [...own, ...changed.flatMap(({ names }) => names)];
  const written = after.filter((each) => declaresAny(each, declares));
  const uses = [
    ...referencesIn(cell).flatMap((node) => (isCellsOwn(node) ? [] : node.text)),
    ...written.flatMap(({ mentions }) => mentions).filter((name) => !own.includes(name)),
  ];
  const values = locals
    .filter(({ flags }) => flags & (ts.SymbolFlags.Variable | ts.SymbolFlags.Function))
    .map(({ name }) => name);
  const pass = { uses, declares, values, written };
  return { ...pass, basis: basisOf(pass, before) };
}

/** A package that has loaded stays as it is until the kernel restarts, but these files may change. */
const isUsersFile = ({ fileName }: ts.SourceFile): boolean =>
  !/\/node_modules\/|\/__(tslab__|prev__\.d)\.ts$/.test(fileName) &&
  !fileName.startsWith(OUR_BUILD);

/** Wraps tslab's `convert`. A cell with an error is always checked, so that its message is fresh. */
export function skipPassedChecks(
  convert: Converter["convert"],
  lastProgram: () => ts.Program,
): Converter["convert"] {
  const passes = new Map<string, Pass>();
  const imported = new Map<string, string>();
  return (declared, code) => {
    if ([...imported].some(([path, text]) => ts.sys.readFile(path) !== text)) {
      passes.clear();
      imported.clear();
    }
    const before = declarationsIn(declared);
    const pass = passes.get(code);
    if (pass && pass.basis === basisOf(pass, before)) {
      const kept = before.filter((each) => each.names.length && !declaresAny(each, pass.declares));
      const statements = [...pass.written, ...kept].map(({ text }) => `${text}\n`);
      const references = declared.match(REFERENCE) ?? [];
      return { diagnostics: [], declOutput: [...references, ...statements].join("") };
    }
    const result = convert(declared, code);
    for (const { fileName, text } of lastProgram().getSourceFiles().filter(isUsersFile))
      imported.set(fileName, text);
    const after = declarationsIn(result.declOutput ?? "");
    if (!result.diagnostics.length && after.every(({ names }) => names.length))
      passes.set(code, passOf(lastProgram(), before, after));
    return result;
  };
}
