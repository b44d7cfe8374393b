// lib/ knows nothing of danfojs, so its types ask for lists. The package turns a DataFrame or a
// Series into one (cells/plain.ts), and so a cell that gives one has made no mistake.
import ts from "@tslab/typescript-for-tslab";
import { nodesOf } from "./cell-syntax";

/** This version of TypeScript has these methods, but does not declare them. */
type Checker = ts.TypeChecker & {
  isTypeAssignableTo(given: ts.Type, wanted: ts.Type): boolean;
  isArrayType(type: ts.Type): boolean;
  getTypeOfPropertyOfType(type: ts.Type, name: string): ts.Type | undefined;
};

const DEEPEST = 5;

/** Says whether a type would be the wanted one if its tables, at any depth, were lists. */
function fits(given: ts.Type, wanted: ts.Type, checker: Checker, depth = 0): boolean {
  if (checker.isTypeAssignableTo(given, wanted)) return true;
  if (wanted.isUnion()) return wanted.types.some((one) => fits(given, one, checker, depth));
  if (/^(DataFrame|Series)$/.test(checker.typeToString(given))) return checker.isArrayType(wanted);
  const isObject = ({ flags }: ts.Type): boolean =>
    Boolean(flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection));
  if (depth > DEEPEST || !isObject(given) || !isObject(wanted)) return false;
  if (wanted.getCallSignatures().length > 0) return false;
  const inner = (own?: ts.Type, other?: ts.Type): boolean =>
    own !== undefined && (other === undefined || fits(own, other, checker, depth + 1));
  if (checker.isArrayType(wanted)) {
    return inner(given.getNumberIndexType(), wanted.getNumberIndexType());
  }
  const isComplete = wanted
    .getProperties()
    .every(({ name, flags }) => flags & ts.SymbolFlags.Optional || given.getProperty(name));
  const fieldFits = ({ name }: ts.Symbol): boolean =>
    inner(
      checker.getTypeOfPropertyOfType(given, name),
      checker.getTypeOfPropertyOfType(wanted, name) ?? wanted.getStringIndexType(),
    );
  return isComplete && given.getProperties().every(fieldFits);
}

/** Says whether this code is given to a function of ours, or declared to have a type of ours. */
function isGivenToUs(node: ts.Node, checker: ts.TypeChecker): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (ts.isCallExpression(parent) && parent.expression !== node) {
    const file = checker.getResolvedSignature(parent)?.declaration?.getSourceFile();
    return /\/dist\/(lib|workbench)\//.test(file?.fileName ?? "");
  }
  const declared = (parent as ts.VariableDeclaration).type;
  return declared ? /^(chess|petrie)\./.test(declared.getText()) : isGivenToUs(parent, checker);
}

/** Gives the errors, without those that only object to a table where we take a list. */
export function allowTables(diagnostics: ts.Diagnostic[], program: ts.Program): ts.Diagnostic[] {
  return diagnostics.filter(({ file, start, length }) => {
    if (!file) return true;
    const checker = program.getTypeChecker() as Checker;
    const node = nodesOf(file)
      .filter((each) => each.getStart() === start && each.getWidth() === length)
      .at(-1);
    if (!node || !isGivenToUs(node, checker)) return true;
    // An error in a field or a variable is reported at its name.
    const { name, initializer } = node.parent as ts.PropertyAssignment;
    const value = (name === node && initializer) || (node as ts.Expression);
    const wanted = checker.getContextualType(value);
    const given = checker.getTypeAtLocation(value);
    return !wanted || checker.isTypeAssignableTo(given, wanted) || !fits(given, wanted, checker);
  });
}
