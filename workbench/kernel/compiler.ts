// Mends to how tslab compiles a cell.
import ts from "@tslab/typescript-for-tslab";
import type { Converter } from "tslab/dist/converter";
import { prepare } from "./cell-syntax";
import { rememberCell } from "./failures";
import { TYPED } from "./kernel-spec";
import { mend } from "./mend";

type Builder = ts.EmitAndSemanticDiagnosticsBuilderProgram;
const { bindSourceFile } = ts as unknown as {
  bindSourceFile(file: ts.SourceFile, options: ts.CompilerOptions): void;
};

/**
 * Twice for each cell, TypeScript's builder would work out what each of a thousand declaration
 * files depends on. That is of use only to a notebook that imports source files of its own.
 */
const createProgram: ts.CreateProgram<Builder> = (roots, options, host, old, ...rest) => {
  const plain = ts.createAbstractBuilder(roots, options, host, old, ...rest);
  const sources = plain.getSourceFiles().filter((file) => !file.isDeclarationFile);
  if (sources.length > 1)
    return ts.createEmitAndSemanticDiagnosticsBuilderProgram(plain.getProgram(), host!);
  for (const name of roots!) bindSourceFile(plain.getSourceFile(name)!, options!);
  return Object.assign(plain, {
    getAllDependencies: (file: ts.SourceFile) => [file.fileName],
  }) as unknown as Builder;
};

/** Call this before tslab loads. TypeScript's exports are read-only, so it gets a copy. */
export function speedUpCompiler(): void {
  const createWatchCompilerHost = (
    roots: string[],
    options: ts.CompilerOptions,
    system: ts.System,
    _: null,
    ...rest: []
  ): unknown =>
    // By default it would load the types of every installed package, imported or not.
    ts.createWatchCompilerHost(
      roots,
      { ...options, types: ["node"] },
      system,
      createProgram,
      ...rest,
    );
  require.cache[require.resolve("@tslab/typescript-for-tslab")]!.exports = {
    ...ts,
    createWatchCompilerHost,
  };
}

export function mendConverter(converter: Converter): void {
  mend(converter, "convert", (convert) => (declared, code) => {
    // Where packages are linked, TypeScript can name their types only once it has followed the links.
    const earlier = TYPED.map((name) => `import "${name}";\n`).join("") + declared;
    const converted = convert(earlier, prepare(code));
    if (converted.diagnostics.length) {
      // Type errors must point at the columns of the cell as it was typed.
      const asTyped = convert(earlier, code);
      return asTyped.diagnostics.length ? asTyped : converted;
    }
    const marked = (): string => convert(earlier, prepare(code, { marks: true })).output ?? "";
    const { output } = converted;
    return { ...converted, output: output && rememberCell({ typed: code, output, marked }) };
  });
}
