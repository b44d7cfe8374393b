// The stop button. Node can end only code that runs inside a call to `vm`, and what follows an
// `await` does not. So a cell's async functions become generators, and we resume each inside one.
import { once } from "node:events";
import { SourceMap } from "node:module";
import ts from "@tslab/typescript-for-tslab";
import { mend } from "./mend";
import type { Prepared } from "./variables";
import { isStoppedDuring, startWatchdog } from "./watchdog";

const flag = new Int32Array(new SharedArrayBuffer(4));

/** The latest cell. One that was stopped stays so, and none of its code is ever resumed. */
let current = { isStopped: false, onStop: (): void => {} };

export const isStopped = (): boolean => Atomics.load(flag, 0) === 1;

function stop(): void {
  Atomics.store(flag, 0, 1);
  current.isStopped = true;
  current.onStop();
}

/** Makes SIGINT mean Stop. Call it before anything else listens for that signal. */
export async function listenForStop(): Promise<void> {
  // Adding or removing a listener would take the signal away from the watchdog.
  mend(
    process,
    "on",
    (on) =>
      ((event: string, listener: () => void) =>
        event === "SIGINT" ? process : on.call(process, event, listener)) as typeof on,
  );
  const watchdog = startWatchdog(flag);
  await once(watchdog, "message");
  watchdog.on("message", () => isStopped() && stop()).unref();
}

/** Forgets any earlier Stop, and gives a promise of the next one. */
export function nextStop(): Promise<void> {
  Atomics.store(flag, 0, 0);
  return new Promise((onStop) => (current = { isStopped: false, onStop }));
}

/** Runs code of this cell so that Stop can end it, or not at all if Stop has come. */
export function stoppably(work: () => void, cell = current): void {
  if (cell.isStopped) return;
  if (isStopped() || isStoppedDuring(work)) stop();
}

/** Stands in for the helper of this name, through which TypeScript runs an async function. */
function __awaiter(
  self: unknown,
  parameters: [] | undefined,
  _: unknown,
  body: () => Generator,
): Promise<unknown> {
  const cell = current;
  return new Promise((resolve, reject) => {
    const steps = body.apply(self, parameters ?? []);
    function step(kind: "next" | "throw", input?: unknown): void {
      try {
        const { done, value } = steps[kind](input);
        if (done) return resolve(value);
        Promise.resolve(value).then(
          (result) => stoppably(() => step("next", result), cell),
          (error) => stoppably(() => step("throw", error), cell),
        );
      } catch (error) {
        reject(error);
      }
    }
    step("next");
  });
}

/** Compiles a translated cell for the last JavaScript that had no async functions. */
export function withStoppableAwaits(code: string): Prepared {
  const { outputText, sourceMapText } = ts.transpileModule(`return ${code}`, {
    fileName: "cell.js",
    compilerOptions: {
      target: ts.ScriptTarget.ES2016,
      sourceMap: true,
      useDefineForClassFields: true,
    },
  });
  return {
    code: `(() => { ${outputText}\n})()`,
    context: { __awaiter },
    lineAt(line, column) {
      const entry = new SourceMap(JSON.parse(sourceMapText!)).findEntry(line - 1, column - 1);
      return "originalLine" in entry ? entry.originalLine + 1 : 0;
    },
  };
}
