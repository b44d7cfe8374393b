// Runs a notebook's cells, off the page's thread.
import { format } from "node-inspect-extracted";
import { InputError } from "../../../../lib/basics/errors";
import * as chess from "../../../../lib/chess";
import * as petrie from "../../../../lib/petrie";
import * as cells from "../../../cells";
import { useHost } from "../../../cells/host";
import { showResult } from "../../../cells/show";
import type { Output } from "../../../kernel/messages";
import type { ToWorker } from "../protocol";
import { compile } from "./compile";
import { browserHost, current, receiveFile, send } from "./host";

useHost(browserHost);

const PACKAGES = new Map<string, unknown>([
  ["outnumbered", { ...cells, chess, petrie }],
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

function describe(thrown: unknown, code: string[], index: number): Output {
  const {
    name,
    message,
    stack = "",
  } = thrown instanceof Error ? thrown : new Error(format(thrown));
  const places = [...stack.matchAll(/outnumbered-cell-(\d+):(\d+)/g)].map(([, cell, line]) => {
    const typed = code[Number(cell)].split("\n")[Number(line) - 1]?.trim();
    return `  line ${line} of ${Number(cell) === index ? "this cell" : "an earlier cell"}: ${typed}`;
  });
  return {
    output_type: "error",
    ename: name,
    evalue: message,
    traceback: [`${name}: ${message}`, ...new Set(places)],
  };
}

let wanted = 0;
let queue = Promise.resolve();

/** Lets messages in. A timer would wait 4 ms each time. */
const breathe = (): Promise<unknown> =>
  new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(port1.close());
    port2.postMessage(0);
  });

async function runAll({
  run,
  notebook,
  cells: code,
}: Extract<ToWorker, { type: "run" }>): Promise<void> {
  if (run !== wanted) return;
  send({ type: "started", run });
  for (const [index, cell] of compile(code).entries()) {
    Object.assign(current, { run, notebook, outputs: [], saved: {} });
    await cell(load)
      .then((last) => showResult(last, console.log))
      .catch((error) => current.outputs.push(describe(error, code, index)));
    send({ type: "cell", run, index, outputs: current.outputs, saved: current.saved });
    await breathe();
    if (run !== wanted || current.outputs.at(-1)?.output_type === "error") break;
  }
  send({ type: "done", run });
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "file") return receiveFile(data);
  if (wanted === data.run) return;
  wanted = data.run;
  // A failure here, such as a figure that holds a function, reaches the page as the worker's error.
  queue = queue.then(() => runAll(data)).catch(reportError);
});
