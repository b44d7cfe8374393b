// Cells as functions that share their top-level names, as they do in the kernel.
import { type ImportDeclaration, parse, type Pattern, type Program } from "acorn";
import { transform } from "sucrase";

export type Compiled = (require: (name: string) => unknown) => Promise<unknown>;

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

function declaredBy(statement: Program["body"][number]): string[] {
  if (statement.type === "ExportNamedDeclaration")
    return statement.declaration ? declaredBy(statement.declaration) : [];
  if (statement.type === "ImportDeclaration")
    return statement.specifiers.map(({ local }) => local.name);
  if (statement.type === "VariableDeclaration")
    return statement.declarations.flatMap(({ id }) => namesIn(id));
  return "id" in statement && statement.id ? [statement.id.name] : [];
}

const asRequire = ({ specifiers, source }: ImportDeclaration): string =>
  specifiers
    .map((part) => {
      const member =
        part.type === "ImportSpecifier" && part.imported.type === "Identifier"
          ? `.${part.imported.name}`
          : "";
      return `const ${part.local.name} = require(${source.raw})${member};`;
    })
    .join(" ");

/** Every line stays where it was typed, so that an error can name it. */
function translate(cell: string): { names: string[]; body: string } {
  const { code } = transform(cell, {
    transforms: ["typescript"],
    keepUnusedImports: true,
    disableESTransforms: true,
  });
  const { body: statements } = parse(code, { ecmaVersion: "latest", sourceType: "module" });
  const last = statements.filter(({ type }) => type !== "EmptyStatement").at(-1);
  const body = statements.reduceRight((text, statement) => {
    const { start, end } = statement;
    let own = code.slice(start, end);
    if (statement.type === "ImportDeclaration")
      own = asRequire(statement) + own.replace(/[^\n]/g, "");
    else if (statement.type === "ExportNamedDeclaration")
      own = statement.declaration ? own.slice("export".length) : "";
    else if (statement === last && statement.type === "ExpressionStatement")
      own = `$last = (${own.replace(/;$/, "")});`;
    return text.slice(0, start) + own + text.slice(end);
  }, code);
  return { names: statements.flatMap(declaredBy), body };
}

/** A cell that does not compile fails only when its turn comes. */
export function compile(cells: string[]): Compiled[] {
  const parts = cells.map((cell) => {
    try {
      return translate(cell);
    } catch (error) {
      return { names: [], body: "", error };
    }
  });
  const all = [...new Set(parts.flatMap(({ names }) => names))];
  const evaluate = new Function(
    `"use strict"; let ${["$none", ...all]}; return ($code) => eval($code);`,
  )();
  return parts.map(({ names, body, ...rest }, index) => async (require) => {
    if ("error" in rest) throw rest.error;
    // A cell declares its names for itself, and then hands them to the cells that follow.
    const cell = `(async (require) => { let $last; { ${body}\n; return [$last, [${names}]]; } })`;
    const [last, values] = await evaluate(`${cell}\n//# sourceURL=outnumbered-cell-${index}`)(
      require,
    );
    evaluate(`($values) => { [${names}] = $values; }`)(values);
    return last;
  });
}
