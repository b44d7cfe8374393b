// Keeps one worker, and sees that it works on the newest request alone.
import type { FromWorker, ToWorker } from "../protocol";
import { loadAsset } from "./dom";
import { FileServer } from "./file-server";

/** A worker stops between cells if it can. One that stays busy for this many ms is replaced. */
const PATIENCE = 400;

export class Runner {
  private worker?: Promise<Worker>;
  private request?: ToWorker;
  private wanted = 0;
  private busy = false;
  private timer?: number;

  constructor(
    private readonly notebook: string,
    /** Files that the reader has chosen, by path. */
    private readonly chosen: Map<string, File>,
    private readonly onMessage: (message: FromWorker) => void,
    private readonly onFailure: (message: string) => void,
  ) {}

  readonly warmUp = (): Promise<Worker> =>
    (this.worker ??= loadAsset("runtime.js").then((source) => {
      const address = URL.createObjectURL(new Blob([source!], { type: "text/javascript" }));
      const worker = new Worker(address);
      const files = new FileServer(this.chosen);
      worker.onmessage = async ({ data }: MessageEvent<FromWorker>) => {
        if (data.type !== "ask") return this.receive(data);
        const answer = await files.answer(data.request);
        const moved = answer instanceof ArrayBuffer ? [answer] : [];
        worker.postMessage({ type: "answer", id: data.id, answer } satisfies ToWorker, moved);
      };
      worker.onerror = ({ message }) => this.fail(message ?? "The page's runtime has stopped.");
      return worker;
    }));

  run(cells: string[]): void {
    this.request = { type: "run", run: ++this.wanted, notebook: this.notebook, cells };
    if (this.busy) this.losePatience();
    this.post();
  }

  private post(): void {
    this.warmUp().then(
      (worker) => this.request && worker.postMessage(this.request),
      ({ message }) => this.fail(message),
    );
  }

  private losePatience(): void {
    this.timer ??= window.setTimeout(() => {
      this.discard();
      if (this.request) this.post();
    }, PATIENCE);
  }

  /** Drops the request. A worker that is idle is kept for the next one. */
  stop(): void {
    this.wanted++;
    this.request = undefined;
    if (this.busy) this.discard();
  }

  private fail(message: string): void {
    this.stop();
    this.discard();
    this.onFailure(message);
  }

  /** Ends the worker. The next run starts another. */
  discard(): void {
    this.worker?.then(
      (worker) => Object.assign(worker, { onmessage: null }).terminate(),
      () => {},
    );
    clearTimeout(this.timer);
    this.worker = undefined;
    this.busy = false;
    this.timer = undefined;
  }

  private receive(message: Exclude<FromWorker, { type: "ask" }>): void {
    if (message.type === "started" || message.type === "done")
      this.busy = message.type === "started";
    if (message.run === this.wanted) {
      this.timer = void clearTimeout(this.timer);
      this.onMessage(message);
    } else if (message.type === "started") this.losePatience();
  }
}
