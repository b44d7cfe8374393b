// Each version of Node warns of other things, so .ci/run runs this on 20, 22 and 24.
import { expect, test } from "vitest";
import { folder, outnumbered, succeed, text } from "../helpers";

const NAME = "02-chess-paper";
/** How Node starts any warning of its own. */
const NODE_WARNING = /\(node:\d+\).*/g;

test("a notebook that reads, draws and saves has no warning from Node, in the terminal or its page", async () => {
  const out = folder();
  const { stdout, stderr } = await succeed(
    outnumbered(["run", NAME, "--out", out], { env: { NODE_NO_WARNINGS: "", NODE_OPTIONS: "" } }),
  );
  expect({
    terminal: `${stdout}\n${stderr}`.match(NODE_WARNING),
    page: text(out, `${NAME}.html`).match(NODE_WARNING),
  }).toEqual({ terminal: null, page: null });
});
