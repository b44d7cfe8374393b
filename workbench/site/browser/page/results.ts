// Keeps the cells' outputs in line with the state: stored ones if they fit, and otherwise a run's.
import { endsNotebook } from "../../../kernel/messages";
import type { FromWorker } from "../protocol";
import { Blame } from "./blame";
import { Cell } from "./cell";
import { all } from "./dom";
import { Runner } from "./runner";
import type { State } from "./state";
import { storedSaves } from "./stored-saves";

export type Phase =
  | { is: "stored" | "done" | "stopped" }
  | { is: "waiting"; paths: string[] }
  /** `cells` counts those that have run, and the part of the next that has. */
  | { is: "running"; cells: number; work: string }
  /** With no cell, it is the worker itself that failed. */
  | { is: "failed"; reason: string; cell?: number };

export class Results {
  phase: Phase = { is: "stored" };
  readonly blame: Blame;
  readonly runner: Runner;
  private readonly cells: Cell[];
  /** The notices that the stored run failed, or a later one did. */
  private readonly storedNotices = all("[data-stored]");
  /** The inputs that the outputs follow, or are about to. */
  private followed = "";
  private finished = 0;

  constructor(
    name: string,
    private readonly state: State,
    private readonly onChange: () => void,
  ) {
    const findStored = storedSaves(name, state);
    this.cells = all(".cell").map((element) => new Cell(element, findStored));
    this.blame = new Blame(state);
    this.runner = new Runner(
      name,
      state.files,
      (message) => this.receive(message),
      (reason) => this.enter({ is: "failed", reason }),
    );
    this.trustStored();
  }

  /** Whether the outputs follow the values in use. */
  get isCurrent(): boolean {
    return this.phase.is === "stored" || this.phase.is === "done";
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.onChange();
  }

  private trustStored(): void {
    // Such a notice is followed by a second one if it is about a later run.
    const hasFailed = this.storedNotices.length === 1;
    this.blame.ranWell(hasFailed ? undefined : this.state.storedInputs);
  }

  /** Runs the notebook, unless the change makes no difference to it. */
  follow(): void {
    if (JSON.stringify(this.state.inputs) !== this.followed) this.refresh();
  }

  refresh(): void {
    const { state, cells, runner } = this;
    const { isStored, missingPaths } = state;
    this.followed = JSON.stringify(state.inputs);
    for (const notice of this.storedNotices) notice.hidden = !isStored;
    if (isStored) {
      runner.stop();
      for (const cell of cells) cell.showStored();
      this.trustStored();
      return this.enter({ is: "stored" });
    }
    for (const cell of cells) cell.markStale();
    if (missingPaths.length) {
      runner.stop();
      return this.enter({ is: "waiting", paths: missingPaths });
    }
    this.finished = 0;
    runner.run(cells.map((_, index) => state.codeRun(index)));
    this.enter({ is: "running", cells: 0, work: "" });
  }

  stop(): void {
    this.runner.stop();
    this.enter({ is: "stopped" });
  }

  private receive(message: FromWorker): void {
    if (this.phase.is !== "running") return;
    if (message.type === "progress") {
      const { label, share } = message;
      const work = share === undefined ? "" : `${label}: ${Math.floor(100 * share)}%`;
      this.enter({ is: "running", cells: this.finished + (share ?? 1), work });
    } else if (message.type === "cell") this.receiveCell(message);
    else if (message.type === "done") {
      this.blame.ranWell(this.state.inputs);
      this.enter({ is: "done" });
    }
  }

  private receiveCell(message: Extract<FromWorker, { type: "cell" }>): void {
    const { index, outputs, saved, problem } = message;
    const last = outputs.at(-1);
    if (last?.output_type === "error") {
      this.cells[index].showError(last);
      this.blame.failed(last.evalue, problem);
      return this.enter({ is: "failed", reason: last.evalue, cell: index });
    }
    this.cells[index].show(outputs, saved);
    if (endsNotebook(outputs)) for (const later of this.cells.slice(index + 1)) later.show([], {});
    this.finished = index + 1;
    this.enter({ is: "running", cells: this.finished, work: "" });
  }
}
