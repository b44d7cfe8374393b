// Runs a notebook's cells, off the page's thread.
import { format } from "node-inspect-extracted";
import { InputError, type Problem } from "../../../../lib/basics/errors";
import * as cells from "../../../cells";
import { useHost } from "../../../cells/host";
import { isEnd } from "../../../cells/needs";
import { showResult } from "../../../cells/show";
import { allDone } from "../../../cells/tasks";
import { endsNotebook } from "../../../kernel/messages";
import { Variables } from "../../../kernel/variables";
import type { ToWorker } from "../protocol";
import { browserHost, current } from "./host";
import { receiveAnswer, send } from "./page";

useHost(browserHost);

const PACKAGES = new Map<string, unknown>([
  ["outnumbered", cells],
  ["danfojs-node", browserHost.danfo()],
]);

function load(name: string): unknown {
  if (PACKAGES.has(name)) return PACKAGES.get(name);
  throw new InputError(`A page has no "${name}". Download the notebook, and run it in the lab.`);
}

const printTo =
  (name: "stdout" | "stderr") =>
  (...parts: unknown[]): void => {
    const last = current.outputs.at(-1);
    const text = `${format(...parts)}\n`;
    if (last?.output_type === "stream" && last.name === name) last.text += text;
    else current.outputs.push({ output_type: "stream", name, text });
  };
Object.assign(console, {
  log: printTo("stdout"),
  info: printTo("stdout"),
  warn: printTo("stderr"),
  error: printTo("stderr"),
});

let wanted = 0;
let queue = Promise.resolve();

/** Lets messages in. A timer would wait 4 ms each time. */
const breathe = (): Promise<unknown> =>
  new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(port1.close());
    port2.postMessage(0);
  });

/** The promises of the running cell that failed with nobody waiting, and why. */
const unawaited = new Map<unknown, unknown>();
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  unawaited.set(event.promise, event.reason);
});
addEventListener("rejectionhandled", ({ promise }) => unawaited.delete(promise));

/** A browser reports such a promise in a task of its own, which may come after our first. */
const workDone = (): Promise<void> => allDone(() => breathe().then(breathe));

/** Runs a cell. If it fails over a file, this gives what the error is about. */
async function runCell(code: string, variables: Variables): Promise<Problem | undefined> {
  const thrown: unknown[] = [];
  unawaited.clear();
  try {
    const last = await variables.compile(code).start();
    await workDone();
    if (!unawaited.size) await showResult(last, console.log);
  } catch (error) {
    thrown.push(error);
  }
  await workDone();
  const failures = [...thrown, ...unawaited.values()].filter((each) => !isEnd(each));
  if (!failures.length) return;
  const error = failures[0] instanceof Error ? failures[0] : new Error(format(failures[0]));
  current.outputs.push({ output_type: "error", ...variables.describe(error) });
  return error instanceof InputError ? error.problem : undefined;
}

async function runAll({
  run,
  notebook,
  cells: code,
}: Extract<ToWorker, { type: "run" }>): Promise<void> {
  if (run !== wanted) return;
  send({ type: "started", run });
  const variables = new Variables(load);
  for (const [index, cell] of code.entries()) {
    Object.assign(current, { run, notebook, outputs: [], saved: {} });
    const problem = await runCell(cell, variables);
    send({ type: "cell", run, index, outputs: current.outputs, saved: current.saved, problem });
    if (run !== wanted || current.outputs.at(-1)?.output_type === "error") break;
    if (endsNotebook(current.outputs)) break;
  }
  send({ type: "done", run });
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "answer") return receiveAnswer(data);
  if (wanted === data.run) return;
  wanted = data.run;
  // A failure here, such as a figure that holds a function, reaches the page as the worker's error.
  queue = queue.then(() => runAll(data)).catch(reportError);
});
