// Starts tslab, with mends to how it talks to Jupyter. docs/architecture.md lists them.
/* eslint-disable @typescript-eslint/no-require-imports */
import { setTimeout } from "node:timers/promises";
import type * as Executors from "tslab/dist/executor";
import type { Socket } from "zeromq";
import { useHost } from "../cells/host";
import { nodeHost } from "../cells/node/host";
import { showProgress } from "../cells/node/progress";
import { session } from "../cells/node/session";
import { speedUpCompiler, TypeCheck } from "./compiler";
import { complete } from "./completion";
import { type ControlSocket, openControl } from "./control";
import type * as Help from "./help";
import { mend } from "./mend";
import type { CellMetadata, Failure, Published, Reply, Requests } from "./messages";
import { isFromVsCode, refreshNotebookName } from "./notebook-name";
import { declaredNames } from "./parameters";
import { catchUnawaited, runCell, variables } from "./run-cell";
import { isStopped, listenForStop } from "./stop";

// tslab keeps these private.
type Execution = Requests["execute_request"] & {
  tags?: string[];
  cellId?: string;
  publish(message: Published): void;
};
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
  control: Socket | ControlSocket;
  connInfo: { key: string; transport: string; ip: string };
  init(this: Server): Promise<void>;
  bindSocket(this: Server, socket: Socket, port: number): Promise<void>;
  handleShellMessage(this: Server, socket: Server["control"], ...frames: Buffer[]): Promise<void>;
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
  handleComplete(this: Handler, request: Requests["complete_request"]): object;
  handleInspect(this: Handler, request: Requests["inspect_request"]): object;
  handleExecute: Run<Reply>;
  handleExecuteImpl: Run<unknown>;
}

const connectionFile = process.argv[2];
const listening = listenForStop();
useHost(nodeHost);
speedUpCompiler();
const executors: typeof Executors = require("tslab/dist/executor");
// This loads a part of tslab, so it too must come after the compiler is changed.
const { helpAt }: typeof Help = require("./help");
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

// It reads the control socket on the main thread, which a cell may keep busy.
mend(
  server,
  "bindSocket",
  (original) =>
    async function (socket, port) {
      if (socket !== this.control) return original.call(this, socket, port);
      socket.close();
      const { key, transport, ip } = this.connInfo;
      this.control = await openControl(`${transport}://${ip}:${port}`, key, (frames) =>
        this.handleShellMessage(this.control, ...frames),
      );
    },
);

// If a port is taken, it carries on unheard. Our own runner lets it choose, and is told the choice.
mend(
  server,
  "init",
  (original) =>
    async function () {
      await listening;
      await original.call(this).catch((error: Error) => {
        console.error(`The kernel could not open its ports: ${error.message}. Start it again.`);
        process.exit(1);
      });
      process.send?.([this.shell, this.iopub, this.control].map((socket) => socket.lastEndpoint));
    },
);

// It says "busy" as each cell arrives, so the first one's "idle" would stand while the others run.
let queue = Promise.resolve();
/** Requests are numbered as they arrive. A failure cancels the cells that were waiting behind it. */
const requests = { arrived: 0, current: 0, lastCancelled: 0 };
mend(
  server,
  "handleShellMessage",
  (original) =>
    function (socket, ...frames) {
      const handle = (): Promise<void> => original.call(this, socket, ...frames);
      if (socket !== this.shell) return handle();
      const number = ++requests.arrived;
      queue = queue.then(() => ((requests.current = number), handle())).catch(console.error);
      return queue;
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
      const { tags, cellId } = message.metadata;
      Object.assign(message.content, { tags, cellId, publish });
      return original.call(this, socket, message);
    },
);

// Its cells do not share their variables rightly, so it only checks their types, and we run them.
let failure: Failure | "ended" | undefined;
mend(executors, "createExecutor", (original) => (root, converters, output) => {
  const executor = original(root, converters, output);
  const types = new TypeCheck(converters.node, executor.execute);
  executor.execute = async (code) => {
    failure = await runCell(code, types);
    return true;
  };
  return executor;
});

/** A later cell may change a list in place. */
const snapshot = (value: unknown): unknown => (Array.isArray(value) ? value.map(snapshot) : value);

let parameterNames: string[] = [];
session.isStopped = isStopped;
Object.defineProperty(session, "parameters", {
  get: () =>
    Object.fromEntries(parameterNames.map((name) => [name, snapshot(variables.get(name))])),
});

/** How long, in milliseconds, the rest of a "run all" is given to arrive after a failure. */
const STRAGGLERS = 100;

const ENDED: Failure = { ename: "NotebookEnd", evalue: "The notebook ends here.", traceback: [] };

// It ignores `silent` and `stop_on_error`, and says nothing of a cell's input or failure.
handler.handleExecute = async function (request, stream, display) {
  const {
    code,
    tags,
    cellId,
    publish,
    silent = false,
    stop_on_error: stopOnError = true,
  } = request;
  if (requests.current <= requests.lastCancelled) return { status: "aborted" };
  const count = this.execCount + (silent ? 0 : 1);
  if (!silent) publish({ type: "execute_input", content: { code, execution_count: count } });
  // Not every client sends a cell's tags.
  if (tags?.includes("parameters") || code.startsWith("// Parameters")) {
    parameterNames = declaredNames(code);
    session.checksums.clear();
  }
  const ignore = (): void => {};
  Object.assign(session, { display: silent ? ignore : display, bar: undefined });
  await refreshNotebookName(connectionFile, cellId);
  await this.handleExecuteImpl(request, silent ? ignore : stream, session.display);
  this.execCount = count;
  if (!failure) return { status: "ok", execution_count: count };
  showProgress("");
  if (!silent && failure !== "ended") publish({ type: "error", content: failure });
  if (stopOnError && !silent) {
    await setTimeout(STRAGGLERS);
    requests.lastCancelled = requests.arrived;
  }
  if (failure !== "ended") return { status: "error", execution_count: count, ...failure };
  // VS Code sends one cell at a time, and goes on unless the reply is an error.
  if (isFromVsCode(cellId)) return { status: "error", execution_count: count, ...ENDED };
  return { status: "ok", execution_count: count };
};

/** Jupyter counts characters, of which JavaScript counts some, such as emoji, as two. */
const toPosition = (code: string, cursor: number): number =>
  [...code].slice(0, cursor).join("").length;
const toCursor = (code: string, position: number): number => [...code.slice(0, position)].length;

// It knows only types, which say nothing of a table's columns.
handler.handleComplete = function ({ code, cursor_pos: cursor }) {
  const at = toPosition(code, cursor);
  const { start, end, candidates } = complete(code, at, () => this.executor.complete(code, at));
  const span = { cursor_start: toCursor(code, start), cursor_end: toCursor(code, end) };
  return { status: "ok", matches: candidates, ...span, metadata: {} };
};

handler.handleInspect = function ({ code, cursor_pos: cursor }) {
  const help = helpAt(code, toPosition(code, cursor), (at) => this.executor.inspect(code, at));
  return { status: "ok", found: !!help, data: help ? { "text/plain": help } : {}, metadata: {} };
};

// Each reload of JupyterLab asks for a history, and tslab would complain of it under the last cell.
const { warn } = console;
console.warn = (...parts) => String(parts[0]).startsWith("unknown msg_type") || warn(...parts);

// Deep enough to reach the cell from inside danfojs.
Error.stackTraceLimit = 40;

require("tslab/dist/main").startKernel({ configPath: connectionFile, enableFindLocal: false });
catchUnawaited();
