// Runs one notebook's cells in a fresh kernel, filling in their outputs.
import { dirname } from "node:path";
import { InputError } from "../../lib/basics/errors";
import { statusLine } from "../cells/node/progress";
import type { SizeOptions } from "../figures/sizes";
import { Kernel } from "./client";
import { nameOf, type Notebook } from "./ipynb";
import { endsNotebook, joined, type Output, type Published } from "./messages";
import { publicFailure } from "./public-copy";

/** Why a notebook failed. The message is for the terminal, and `published` for out/. */
export class RunError extends InputError {
  constructor(
    message: string,
    readonly published: string,
  ) {
    super(message);
  }
}

let lastStatus = Date.now();

function status(text: string): void {
  if (!process.stderr.isTTY && Date.now() - lastStatus < 3000) return;
  statusLine(`  ${text}`);
  lastStatus = Date.now();
}

export async function execute(
  path: string,
  notebook: Notebook,
  { out, stage, size, timeout }: { out: string; stage: string; size: SizeOptions; timeout: number },
): Promise<void> {
  const name = nameOf(path);
  const code = notebook.cells.filter((cell) => cell.cell_type === "code");
  for (const cell of code) Object.assign(cell, { outputs: [], execution_count: null });
  const displays = new Map<string | undefined, Output>();
  const kernel = new Kernel();
  let place = name;
  let traceback: string[] | undefined;

  function record(outputs: Output[], { type, content }: Published): void {
    if (type === "error") outputs.push({ output_type: type, ...content });
    else if (type === "stream") {
      if (content.name === "stderr") {
        statusLine("");
        process.stderr.write(`${place}: ${content.text}`);
      }
      const last = outputs.at(-1);
      if (last?.output_type === type && last.name === content.name)
        last.text += joined(content.text);
      else outputs.push({ output_type: type, ...content });
    } else if (type === "display_data" || type === "update_display_data") {
      const { transient, ...display } = content;
      if (display.metadata?.outnumbered?.end) {
        statusLine("");
        console.error(`${place}: ${display.data["text/plain"]}`);
      }
      if (display.metadata?.outnumbered?.progress) status(`${place} ${display.data["text/plain"]}`);
      else if (type === "update_display_data")
        Object.assign(displays.get(transient?.display_id) ?? {}, display);
      else
        displays.set(
          transient?.display_id,
          outputs[outputs.push({ output_type: type, ...display }) - 1],
        );
    }
  }

  try {
    await kernel.start(dirname(path), {
      JPY_SESSION_NAME: path,
      OUTNUMBERED_OUT: out,
      OUTNUMBERED_STAGE: stage,
      OUTNUMBERED_EXPORT: JSON.stringify(size),
    });
    for (const [index, cell] of code.entries()) {
      place = `${name}, cell ${index + 1} of ${code.length}`;
      status(place);
      const listener = (message: Published): void => record(cell.outputs!, message);
      const options = { metadata: cell.metadata, timeout, listener };
      cell.execution_count = index + 1;
      const reply = await kernel.request("execute_request", { code: joined(cell.source) }, options);
      traceback = reply.traceback;
      const lines = traceback?.filter((line) => line.startsWith("  line ")) ?? [];
      if (reply.status !== "ok") throw new InputError([reply.evalue, ...lines].join("\n"));
      if (endsNotebook(cell.outputs!)) break;
    }
  } catch (error) {
    const published = publicFailure(traceback).traceback.join("\n");
    throw new RunError(`${place}: ${(error as Error).message}`, `${place}: ${published}`);
  } finally {
    statusLine("");
    kernel.stop();
  }
}
