// Runs one notebook's cells in a fresh kernel, filling in their outputs.
import { dirname } from "node:path";
import { InputError } from "../common";
import type { Loose } from "../figures/figure";
import { statusLine } from "../notebook/progress";
import { Kernel } from "./client";
import { joined, nameOf, type Notebook } from "./ipynb";

export async function execute(
  path: string,
  notebook: Notebook,
  { out, stage, preset, timeout }: { out: string; stage: string; preset?: string; timeout: number },
): Promise<void> {
  const name = nameOf(path);
  const code = notebook.cells.filter((cell) => cell.cell_type === "code");
  for (const cell of code) Object.assign(cell, { outputs: [], execution_count: null });
  const displays = new Map<string, Loose>();
  const kernel = new Kernel();
  let place = name;
  let lastStatus = Date.now();
  const status = (text: string): void => {
    if (!process.stderr.isTTY && Date.now() - lastStatus < 3000) return;
    statusLine(`  ${text}`);
    lastStatus = Date.now();
  };

  function record(outputs: Loose[], type: string, { transient, ...content }: Loose): void {
    if (content.metadata?.outnumbered?.progress)
      return status(`${place} ${content.data["text/plain"]}`);
    if (type === "stream" && content.name === "stderr") {
      statusLine("");
      process.stderr.write(`${place}: ${content.text}`);
    }
    const last = outputs.at(-1);
    if (type === "update_display_data")
      Object.assign(displays.get(transient?.display_id) ?? {}, content);
    else if (type === "stream" && last?.name === content.name) last!.text += content.text;
    else if (["stream", "display_data", "error"].includes(type)) {
      outputs.push({ output_type: type, ...content });
      if (transient?.display_id) displays.set(transient.display_id, outputs.at(-1)!);
    }
  }

  try {
    await kernel.start(dirname(path), {
      JPY_SESSION_NAME: path,
      OUTNUMBERED_OUT: out,
      OUTNUMBERED_STAGE: stage,
      OUTNUMBERED_PRESET: preset,
    });
    for (const [index, cell] of code.entries()) {
      place = `${name}, cell ${index + 1} of ${code.length}`;
      status(place);
      const listener = (type: string, content: Loose): void => record(cell.outputs!, type, content);
      const options = { metadata: cell.metadata, timeout, listener };
      cell.execution_count = index + 1;
      const reply = await kernel.request("execute_request", { code: joined(cell.source) }, options);
      if (reply.status !== "ok") throw new InputError(reply.evalue);
    }
  } catch (error) {
    throw new InputError(`${place}: ${(error as Error).message}`);
  } finally {
    statusLine("");
    kernel.stop();
  }
}
