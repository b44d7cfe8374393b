// A stored figure is kept only at its own size. For another, the notebook runs again, out of sight.
import type { FromWorker, Saved } from "../protocol";
import type { FindSaved } from "./downloads";
import { Runner } from "./runner";
import type { State } from "./state";

/** Runs the notebook, and gives all that it saved. */
const savesOf = (notebook: string, state: State): Promise<Record<string, Saved>> =>
  new Promise((resolve, reject) => {
    const saves: Record<string, Saved> = {};
    const runner = new Runner(notebook, state.files, receive, fail);
    function fail(reason: string): void {
      reject(new Error(`For another size the notebook must run here, and that failed. ${reason}`));
    }
    function receive(message: FromWorker): void {
      if (message.type === "cell") {
        Object.assign(saves, message.saved);
        const last = message.outputs.at(-1);
        if (last?.output_type === "error") fail(last.evalue);
      } else if (message.type === "done") {
        runner.discard();
        resolve(saves);
      }
    }
    runner.run(state.sources.map((_, index) => state.codeRun(index)));
  });

/** Gives a function to call while the page shows its stored results. One run serves every figure. */
export function storedSaves(notebook: string, state: State): FindSaved {
  let saves: Promise<Record<string, Saved>> | undefined;
  return async (path) => {
    const found = await (saves ??= savesOf(notebook, state)).catch((error) => {
      saves = undefined;
      throw error;
    });
    if (!found[path]) throw new Error("The notebook did not save this figure when it ran here.");
    return found[path];
  };
}
