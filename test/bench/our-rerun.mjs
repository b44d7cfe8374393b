// node our-rerun.mjs OUT: notebook 02 once, then timed again with a new bin width, in one kernel.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { Kernel } from "../../dist/workbench/kernel/client.js";
import { readNotebook, SHIPPED } from "../../dist/workbench/kernel/ipynb.js";
import { joined } from "../../dist/workbench/kernel/messages.js";

const path = join(SHIPPED, "02-chess-paper.ipynb");
const kernel = new Kernel();
await kernel.start(dirname(path), { OUTNUMBERED_OUT: process.argv[2], JPY_SESSION_NAME: path });

async function runAll(binWidth) {
  const start = performance.now();
  let figures = 0;
  const listener = ({ content }) => (figures += Number(!!content.data?.["image/png"]));
  for (const { cell_type, source } of readNotebook(path).cells) {
    if (cell_type !== "code") continue;
    const code = joined(source).replace("let binWidth = 125", `let binWidth = ${binWidth}`);
    const reply = await kernel.request("execute_request", { code }, { timeout: 120, listener });
    assert.equal(reply.status, "ok");
  }
  return { warm: (performance.now() - start) / 1000, figures };
}

await runAll(125);
console.log(JSON.stringify(await runAll(50)));
kernel.stop();
