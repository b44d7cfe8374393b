// Enough of Jupyter's messaging protocol to drive the kernel without Python.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Dealer, Subscriber } from "zeromq";
import { InputError } from "../../lib/basics/errors";
import { KERNEL_COMMAND } from "./kernel-spec";
import type { CellMetadata, Published, Reply, Requests } from "./messages";
import { fromFrames, toFrames } from "./wire";

type Message = Published | { type: "reply"; content: Reply };

const CHANNELS = ["shell", "iopub", "control", "stdin", "hb"];
const STARTUP_SECONDS = 120;

export class Kernel {
  private readonly key = randomUUID();
  private readonly shell = new Dealer({ linger: 0 });
  private readonly control = new Dealer({ linger: 0 });
  private readonly iopub = new Subscriber({ linger: 0, receiveHighWaterMark: 0 });
  private readonly events = new EventEmitter();
  private readonly folder = mkdtempSync(join(tmpdir(), "outnumbered-"));
  private child?: ChildProcess;
  private death?: Error;

  async start(cwd: string, env: Record<string, string | undefined>): Promise<void> {
    const file = join(this.folder, "connection.json");
    const connection = {
      // The kernel chooses, since a port that is free now may be taken before it starts.
      ...Object.fromEntries(CHANNELS.map((channel) => [`${channel}_port`, 0])),
      ip: "127.0.0.1",
      transport: "tcp",
      key: this.key,
      signature_scheme: "hmac-sha256",
    };
    writeFileSync(file, JSON.stringify(connection));
    const [node, script] = KERNEL_COMMAND;
    this.child = spawn(node, [script, file], {
      cwd,
      env: { ...process.env, ...env, JPY_PARENT_PID: String(process.pid) },
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    process.once("exit", this.stop);
    let lastWords = "";
    this.child.stderr!.on("data", (text) => (lastWords = (lastWords + text).slice(-2000)));
    this.child.on("close", (code, signal) => {
      this.death = new InputError(
        `the kernel died (${signal ?? `exit code ${code}`}). ${lastWords}`.trim(),
      );
      this.events.emit("death", this.death);
    });
    let asking: NodeJS.Timeout | undefined;
    this.child.once("message", ([shell, iopub, control]: string[]) => {
      if (this.shell.closed) return;
      this.shell.connect(shell);
      this.control.connect(control);
      this.iopub.connect(iopub);
      this.iopub.subscribe();
      for (const socket of [this.shell, this.iopub]) void this.listen(socket);
      // A subscriber misses what is published before it has joined, so ask until it hears something.
      asking = setInterval(() => this.send("kernel_info_request", {}, {}), 250);
    });
    await this.until(STARTUP_SECONDS, (_, { type }) => type === "status").finally(() =>
      clearInterval(asking),
    );
    rmSync(this.folder, { recursive: true });
  }

  private async listen(socket: Dealer | Subscriber): Promise<void> {
    for await (const frames of socket) {
      const message = fromFrames(this.key, frames);
      if (!message) continue;
      const { header, parent, content } = message;
      const type = socket === this.shell ? "reply" : header.msg_type;
      this.events.emit("message", parent.msg_id, { type, content });
    }
  }

  private send(type: keyof Requests, content: object, metadata: CellMetadata): string {
    const { id, frames } = toFrames(this.key, type, { content, metadata });
    void this.shell.send(frames);
    return id;
  }

  /** Presses the stop button. */
  interrupt(): Promise<void> {
    return this.control.send(toFrames(this.key, "interrupt_request", { content: {} }).frames);
  }

  /** Waits for `isLast` to accept a message, unless the kernel dies or falls silent first. */
  private until(
    seconds: number,
    isLast: (request: string, message: Message) => boolean,
  ): Promise<void> {
    const silent = new InputError(
      `the kernel was silent for ${seconds} s. If the cell needs longer, raise --timeout.`,
    );
    let timer: NodeJS.Timeout;
    return new Promise<void>((resolve, reject) => {
      timer = setTimeout(() => reject(silent), Math.min(1000 * seconds, 2 ** 31 - 1));
      if (this.death) reject(this.death);
      this.events.on("death", reject).on("message", (request, message) => {
        timer.refresh();
        if (isLast(request, message)) resolve();
      });
    }).finally(() => {
      clearTimeout(timer);
      this.events.removeAllListeners();
    });
  }

  /** Sends a request, and passes on what is published until its reply has come and the kernel is idle. */
  async request<Type extends keyof Requests>(
    type: Type,
    content: Requests[Type],
    options: { metadata?: CellMetadata; timeout: number; listener: (message: Published) => void },
  ): Promise<Reply> {
    const id = this.send(type, content, options.metadata ?? {});
    let reply: Reply | undefined;
    let idle = false;
    await this.until(options.timeout, (request, message) => {
      if (message.type === "status")
        idle ||= request === id && message.content.execution_state === "idle";
      else if (message.type !== "reply") options.listener(message);
      else if (request === id) reply = message.content;
      return idle && reply !== undefined;
    });
    return reply!;
  }

  readonly stop = (): void => {
    process.off("exit", this.stop);
    this.child?.kill("SIGKILL");
    this.shell.close();
    this.control.close();
    this.iopub.close();
    rmSync(this.folder, { recursive: true, force: true });
  };
}
