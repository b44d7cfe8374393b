// Asks the compiler for the options and result of a function, and the fields of a type. TypeDoc
// alone would give the names of the internal types that they are put together from.
import { TypeScript as ts } from "typedoc";

const OPTIONS = ["options", "given", "matching", "study"];
/** The fields of these results are internal, or are listed elsewhere. */
const OPAQUE = /Games|League|Figure|DataFrame|ModelTable|CountRow|Member|Model\b|Published/;

/** The keys of a Record have no declarations. */
const placeOf = ({ declarations: [node] = [] }) =>
  node ? `${node.getSourceFile().fileName} ${node.pos}` : "";

/** Gives properties by file and line, since the compiler's order can shift with unrelated code. */
const propertiesOf = (type) =>
  type
    .getProperties()
    .toSorted((a, b) => placeOf(a).localeCompare(placeOf(b), "en", { numeric: true }));

const isRequired = (symbol) => !(symbol.flags & ts.SymbolFlags.Optional);

/** Gives a type's fields. One with no comment shares that of the field declared just before it. */
function fieldsOf(type, context) {
  const rows = [];
  for (const symbol of propertiesOf(type)) {
    const [node] = symbol.declarations;
    const comment = context.getNodeComment(node, false);
    const last = rows.at(-1);
    if (!comment && last?.end === node.pos) {
      last.names.push(symbol.name);
      last.end = node.end;
    } else
      rows.push({ names: [symbol.name], comment, isRequired: isRequired(symbol), end: node.end });
  }
  return rows.filter(({ comment }) => !comment?.hasModifier("@internal"));
}

function resultOf(signature, checker) {
  const whole = checker.getAwaitedType(signature.getReturnType());
  const row = checker.isArrayType(whole) ? checker.getTypeArguments(whole)[0] : whole;
  const isRecord = row.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
  if (!isRecord || OPAQUE.test(checker.typeToString(row))) return;
  const namesOf = (required) =>
    propertiesOf(row)
      .filter((each) => isRequired(each) === required)
      .map(({ name }) => name);
  return { isList: row !== whole, always: namesOf(true), sometimes: namesOf(false) };
}

/** Gives the `parameters`, `options` and `result` of a function, or the `fields` of an interface. */
export function membersOf(symbol, context) {
  const { checker } = context;
  if (symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class))
    return { fields: fieldsOf(checker.getDeclaredTypeOfSymbol(symbol), context) };
  const signatures = checker.getTypeOfSymbol(symbol).getCallSignatures();
  if (signatures.length === 0) return {};
  const fullest = signatures.toSorted((a, b) => b.parameters.length - a.parameters.length)[0];
  const members = { parameters: [], result: resultOf(signatures[0], checker) };
  for (const parameter of fullest.parameters) {
    const node = parameter.valueDeclaration;
    const type = checker.getNonNullableType(checker.getTypeOfSymbol(parameter));
    // A tag for templates is not called with brackets.
    if (type.symbol?.name === "TemplateStringsArray") return {};
    const isLast = parameter === fullest.parameters.at(-1);
    // A parameter that is taken apart in the signature has no name but its type's.
    let name = ts.isIdentifier(node.name) ? parameter.name : type.symbol?.name.toLowerCase();
    if (isLast && (!name || OPTIONS.includes(name))) {
      members.options = fieldsOf(type, context).sort((a, b) => b.isRequired - a.isRequired);
      name = "options";
    }
    const mark = checker.isOptionalParameter(node) ? "?" : "";
    members.parameters.push(node.dotDotDotToken ? `...${name}` : name + mark);
  }
  return members;
}
