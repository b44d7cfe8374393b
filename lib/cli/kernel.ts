// Starts tslab with mends to its internals, which is why its version is pinned exactly.
/* eslint-disable @typescript-eslint/no-require-imports */
import { format } from "node:util";
import type { Loose } from "../figures/figure";
import { session } from "../notebook/session";
import { spellOut } from "./cell-syntax";
import { TYPED } from "./kernel-spec";
import { declaredNames } from "./parameters";
import { followParent } from "./watchdog";

const executors = require("tslab/dist/executor");
const { JupyterHandlerImpl, ZmqServer } = require("tslab/dist/jupyter");

type Method = (this: Loose, ...inputs: Loose[]) => unknown;

function mend(holder: Loose, name: string, wrap: (original: Method) => Method): void {
  holder[name] = wrap(holder[name]);
}

// tslab does not await its sends, so after some 512 messages zeromq would drop the rest of a burst.
mend(
  ZmqServer.prototype,
  "bindSocket",
  (original) =>
    function (socket, port) {
      Object.assign(socket, { sendTimeout: 0, sendHighWaterMark: 0 });
      return original.call(this, socket, port);
    },
);

// It prints a cell's failure as plain text. We hold it back, to publish it as Jupyter's error.
let failures: unknown[][] = [];
mend(
  executors,
  "createExecutor",
  (original) =>
    function (root, converters, console) {
      const { convert } = converters.node;
      converters.node.convert = (declared: string, code: string): Loose => {
        // Where packages are linked, TypeScript can name their types only once it has followed the links.
        const earlier = declared + TYPED.map((name) => `\nimport "${name}";`).join("");
        const converted = convert(earlier, spellOut(code));
        // Type errors must point at the columns of the cell as it was typed.
        const asTyped = converted.diagnostics.length ? convert(earlier, code) : converted;
        return asTyped.diagnostics.length ? asTyped : converted;
      };
      return original.call(this, root, converters, {
        ...console,
        error: (...parts: unknown[]) => failures.push(parts),
      });
    },
);

/** A later cell may change a list in place. */
const snapshot = (value: unknown): unknown => (Array.isArray(value) ? value.map(snapshot) : value);

/** Stop can end a cell half-way through loading a package, and Node would keep the half. */
function forgetHalfLoaded(before: Set<string>): void {
  const forget = (module: NodeJS.Module): void => {
    if (before.has(module.id) || !require.cache[module.id] || module.id.endsWith(".node")) return;
    delete require.cache[module.id];
    module.children.forEach(forget);
  };
  for (const module of Object.values(require.cache)) if (module && !module.loaded) forget(module);
}

function describeFailure(): Loose {
  const [thrown] = failures[0] ?? [];
  const text = failures.map((parts) => format(...parts)).join("\n");
  if (!(thrown instanceof Error))
    return { ename: "Error", evalue: text, traceback: text.split("\n") };
  const lines = thrown.name === "InputError" ? `${thrown.name}: ${thrown.message}` : text;
  return { ename: thrown.name, evalue: thrown.message, traceback: lines.split("\n") };
}

mend(
  ZmqServer.prototype,
  "handleExecute",
  (original) =>
    function (socket, message) {
      message.content.tags = message.metadata.tags;
      message.content.publish = (type: string, content: Loose): void => {
        const reply = Object.assign(message.createReply(), { content });
        reply.header.msg_type = type;
        reply.signAndSend(this.connInfo.key, this.iopub);
      };
      return original.call(this, socket, message);
    },
);

mend(
  JupyterHandlerImpl.prototype,
  "handleExecuteImpl",
  (original) =>
    async function (request, stream, display) {
      const { code, tags, publish } = request;
      failures = [];
      const modules = new Set(Object.keys(require.cache));
      session.display = display as typeof session.display;
      publish("execute_input", { code, execution_count: this.execCount + 1 });
      try {
        const count = await original.call(this, request, stream, display);
        // Not every client sends a cell's tags.
        if (tags?.includes("parameters") || code.startsWith("// Parameters")) {
          const { locals } = this.executor;
          session.parameters = Object.fromEntries(
            declaredNames(code).map((name) => [name, snapshot(locals[name])]),
          );
          session.checksums.clear();
        }
        for (const parts of failures) console.error(...parts);
        return count;
      } catch (error) {
        forgetHalfLoaded(modules);
        publish("error", (request.failure = describeFailure()));
        throw error;
      }
    },
);

mend(
  JupyterHandlerImpl.prototype,
  "handleExecute",
  (original) =>
    async function (request, ...rest) {
      const reply = (await original.call(this, request, ...rest)) as Loose;
      return {
        ...reply,
        ...request.failure,
        status: reply.status === "abort" ? "aborted" : reply.status,
      };
    },
);

// Each reload of JupyterLab asks for a history, and tslab would complain of it under the last cell.
const { warn } = console;
console.warn = (...parts) => String(parts[0]).startsWith("unknown msg_type") || warn(...parts);

process.on("SIGINT", () => session.interruptions++);
followParent();

require("tslab/dist/main").startKernel({ configPath: process.argv[2], enableFindLocal: false });
