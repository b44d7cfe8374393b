// Checks a cell's types with tslab's compiler.
import { join } from "node:path";
import ts from "@tslab/typescript-for-tslab";
import type { Converter } from "tslab/dist/converter";
import { declarationsAfter, withoutPrivacy } from "./declarations";
import { TYPED } from "./kernel-spec";
import { mend } from "./mend";
import type { Failure } from "./messages";
import { skipPassedChecks } from "./passed-checks";
import { allowTables } from "./tables-as-lists";
import { describeTypeError } from "./type-errors";

type Builder = ts.EmitAndSemanticDiagnosticsBuilderProgram;
const { bindSourceFile, getPreEmitDiagnosticsOfFiles } = ts as unknown as {
  getPreEmitDiagnosticsOfFiles(program: ts.Program, files: ts.SourceFile[]): ts.Diagnostic[];
  bindSourceFile(file: ts.SourceFile, options: ts.CompilerOptions): void;
};

/** Cells get our own build of danfojs, wherever they are, and so they must get its types too. */
const PATHS = { "danfojs-node": [join(__dirname, "../danfojs/index.d.ts")] };

/** The program that the compiler last built. */
let program: ts.Program;
export const lastProgram = (): ts.Program => program;

/**
 * Twice for each cell, TypeScript's builder would work out what each of a thousand declaration
 * files depends on. That is of use only to a notebook that imports source files of its own.
 */
const createProgram: ts.CreateProgram<Builder> = (roots, options, host, old, ...rest) => {
  const plain = ts.createAbstractBuilder(roots, options, host, old, ...rest);
  program = plain.getProgram();
  const sources = plain.getSourceFiles().filter((file) => !file.isDeclarationFile);
  if (sources.length > 1)
    return ts.createEmitAndSemanticDiagnosticsBuilderProgram(plain.getProgram(), host!);
  for (const name of roots!) bindSourceFile(plain.getSourceFile(name)!, options!);
  return Object.assign(plain, {
    getAllDependencies: (file: ts.SourceFile) => [file.fileName],
  }) as unknown as Builder;
};

/**
 * tslab's stand-in for timers holds one, the next rebuild, and throws at a second. TypeScript sets
 * a second when a file that it looked for changes on the disk, so that one gets a real timer.
 */
function withSecondTimer(system: ts.System): ts.System {
  const { setTimeout: setRebuild, clearTimeout: clearRebuild } = system;
  return Object.assign(system, {
    setTimeout: (callback: () => void, delay: number) =>
      callback.name === "invalidateResolutionsOfFailedLookup"
        ? setTimeout(callback, delay)
        : setRebuild!(callback, delay),
    clearTimeout: (timer: NodeJS.Timeout | { callback: unknown }) =>
      "callback" in timer ? clearRebuild!(timer) : clearTimeout(timer),
  });
}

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
      { ...options, types: ["node"], paths: PATHS },
      withSecondTimer(system),
      createProgram,
      ...rest,
    );
  require.cache[require.resolve("@tslab/typescript-for-tslab")]!.exports = {
    ...ts,
    getPreEmitDiagnosticsOfFiles: (own: ts.Program, files: ts.SourceFile[]) =>
      allowTables(getPreEmitDiagnosticsOfFiles(own, files), own),
    createWatchCompilerHost,
  };
}

/** Knows the type of each variable that has been set, and checks cells against them. */
export class TypeCheck {
  private declared = "";
  /** What `declared` becomes if the cell that was last checked runs to its end. */
  private proposed = "";
  private failure?: Failure;

  /** `compile` is tslab's `execute`, which we leave nothing to run. */
  constructor(
    converter: Converter,
    private readonly compile: (code: string) => Promise<unknown>,
  ) {
    // Where packages are linked, TypeScript can name their types only once it has followed the links.
    const earlier = (): string =>
      TYPED.map((name) => `import "${name}";\n`).join("") + this.declared;
    mend(converter, "inspect", (inspect) => (_, code, at) => inspect(earlier(), code, at));
    mend(converter, "complete", (complete) => (_, code, at) => complete(earlier(), code, at));
    mend(converter, "convert", (convert) => skipPassedChecks(convert, () => program));
    mend(converter, "convert", (convert) => (_, code) => {
      const { diagnostics, declOutput = "", sideOutputs } = convert(earlier(), code);
      if (diagnostics.length) this.failure = describeTypeError(diagnostics, code, program);
      this.proposed = withoutPrivacy(declOutput);
      return { diagnostics: [], sideOutputs };
    });
  }

  /** Gives the cell's first type error, if it has one. */
  async check(code: string): Promise<Failure | undefined> {
    this.failure = undefined;
    this.proposed = this.declared;
    await this.compile(code);
    return this.failure;
  }

  /** Takes on the types of the cell that was last checked, but for the names that it left `unset`. */
  accept(unset: Set<string>): void {
    this.declared = unset.size
      ? declarationsAfter(this.declared, this.proposed, unset)
      : this.proposed;
  }
}
