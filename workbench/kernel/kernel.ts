// Starts tslab, with mends to how it talks to Jupyter. docs/architecture.md lists them.
/* eslint-disable @typescript-eslint/no-require-imports */
import type * as Executors from "tslab/dist/executor";
import type { Socket } from "zeromq";
import { useHost } from "../cells/host";
import { nodeHost } from "../cells/node/host";
import { showProgress } from "../cells/node/progress";
import { session } from "../cells/node/session";
import { showResult } from "../cells/show";
import { calleeAt } from "./cell-syntax";
import { mendConverter, speedUpCompiler } from "./compiler";
import { describeFailure, forgetHalfLoaded } from "./failures";
import { mend } from "./mend";
import type { CellMetadata, Failure, Published, Reply } from "./messages";
import { refreshNotebookName } from "./notebook-name";
import { declaredNames } from "./parameters";
import { followParent } from "./watchdog";

// tslab keeps these private.
interface Execution {
  code: string;
  tags?: string[];
  publish(message: Published): void;
  failure?: Failure;
}
interface Message {
  header: { msg_type: string };
  metadata: CellMetadata;
  content: object;
  createReply(): Message;
  signAndSend(key: string, socket: Socket): void;
}
interface Server {
  shell: Socket;
  iopub: Socket;
  connInfo: { key: string };
  init(this: Server): Promise<void>;
  bindSocket(this: Server, socket: Socket, port: number): Promise<void>;
  handleShellMessage(this: Server, socket: Socket, ...frames: Buffer[]): Promise<void>;
  handleExecute(this: Server, socket: Socket, message: Message): Promise<void>;
}
type Run<Result> = (
  this: Handler,
  request: Execution,
  stream: unknown,
  display: typeof session.display,
) => Promise<Result>;
interface Handler {
  execCount: number;
  executor: Executors.Executor;
  handleExecute: Run<Reply>;
  handleExecuteImpl: Run<unknown>;
}

const connectionFile = process.argv[2];
followParent();
useHost(nodeHost);
speedUpCompiler();
const executors: typeof Executors = require("tslab/dist/executor");
const server: Server = require("tslab/dist/jupyter").ZmqServer.prototype;
const handler: Handler = require("tslab/dist/jupyter").JupyterHandlerImpl.prototype;

// tslab does not await its sends, so after some 512 messages zeromq would drop the rest of a burst.
mend(
  server,
  "bindSocket",
  (original) =>
    function (socket, port) {
      return original.call(
        this,
        Object.assign(socket, { sendTimeout: 0, sendHighWaterMark: 0 }),
        port,
      );
    },
);

// If a port is taken, it carries on unheard. Our own runner lets it choose, and is told the choice.
mend(
  server,
  "init",
  (original) =>
    async function () {
      await original.call(this).catch((error: Error) => {
        console.error(`The kernel could not open its ports: ${error.message}. Start it again.`);
        process.exit(1);
      });
      process.send?.([this.shell.lastEndpoint, this.iopub.lastEndpoint]);
    },
);

// It says "busy" as each cell arrives, so the first one's "idle" would stand while the others run.
let queue = Promise.resolve();
mend(
  server,
  "handleShellMessage",
  (original) =>
    function (socket, ...frames) {
      const handle = (): Promise<void> => original.call(this, socket, ...frames);
      return socket === this.shell ? (queue = queue.then(handle).catch(console.error)) : handle();
    },
);

mend(
  server,
  "handleExecute",
  (original) =>
    function (socket, message) {
      const publish = ({ type, content }: Published): void => {
        const reply = Object.assign(message.createReply(), { content });
        reply.header.msg_type = type;
        reply.signAndSend(this.connInfo.key, this.iopub);
      };
      Object.assign(message.content, { tags: message.metadata.tags, publish });
      return original.call(this, socket, message);
    },
);

// It prints a cell's failure, and its last value, as plain text. We hold both back.
let reports: unknown[][] = [];
mend(executors, "createExecutor", (original) => (root, converters, { log }) => {
  let last: unknown;
  mendConverter(converters.node);
  const executor = original(root, converters, {
    log: (value) => (last = value),
    error: (...parts) => reports.push(parts),
  });
  mend(executor, "execute", (execute) => async (code) => {
    last = undefined;
    const succeeded = await execute(code);
    return showResult(last, log).then(
      () => succeeded,
      (error) => !reports.push([error]),
    );
  });
  mend(executor, "inspect", (inspect) => (code, position) => {
    const own = /\w/.test(code.slice(position - 1, position + 1)) && inspect(code, position);
    const callee = calleeAt(code, position);
    return own || inspect(code, callee ?? position);
  });
  return executor;
});

/** A later cell may change a list in place. */
const snapshot = (value: unknown): unknown => (Array.isArray(value) ? value.map(snapshot) : value);

mend(
  handler,
  "handleExecuteImpl",
  (original) =>
    async function (request, stream, display) {
      const { code, tags, publish } = request;
      const modules = new Set(Object.keys(require.cache));
      reports = [];
      Object.assign(session, { display, bar: undefined });
      publish({ type: "execute_input", content: { code, execution_count: this.execCount + 1 } });
      await refreshNotebookName(connectionFile);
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
        for (const parts of reports) console.error(...parts);
        return count;
      } catch (error) {
        forgetHalfLoaded(modules);
        showProgress("");
        publish({ type: "error", content: (request.failure = describeFailure(reports)) });
        throw error;
      }
    },
);

mend(
  handler,
  "handleExecute",
  (original) =>
    async function (request, ...rest) {
      const reply = await original.call(this, request, ...rest);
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

// Deep enough to reach the cell from inside danfojs.
Error.stackTraceLimit = 40;
process.on("SIGINT", () => session.interruptions++);

require("tslab/dist/main").startKernel({ configPath: connectionFile, enableFindLocal: false });
