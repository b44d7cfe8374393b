// A thread that holds Jupyter's control socket, because a busy kernel could not read Stop from it.
// It answers Stop itself, and passes every other request to the kernel.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { Router } from "zeromq";
import { HAS_SIGNALS, noticeStop, stopFlag } from "./stop";
import { fromFrames, toFrames } from "./wire";

interface Setup {
  address: string;
  key: string;
  stopped: Int32Array;
  /** Holds 1 once the socket is closed. */
  closed: Int32Array;
}

type Frames = (string | Uint8Array)[];

/** As much of a socket as tslab uses. */
export interface ControlSocket {
  lastEndpoint: string;
  send(frames: Frames): void;
  close(): void;
}

/** Starts the thread, and gives the kernel's stand-in for the socket. */
export async function openControl(
  address: string,
  key: string,
  onRequest: (frames: Buffer[]) => void,
): Promise<ControlSocket> {
  const closed = new Int32Array(new SharedArrayBuffer(4));
  const setup: Setup = { address, key, stopped: stopFlag, closed };
  const thread = new Worker(__filename, { workerData: setup });
  const [lastEndpoint] = await once(thread, "message");
  thread.on("message", (message: Uint8Array[] | "stop") =>
    message === "stop" ? noticeStop() : onRequest(message.map((frame) => Buffer.from(frame))),
  );
  // zeromq aborts the process if a thread is ended while it waits for a message.
  process.on("exit", () => {
    thread.postMessage("close");
    Atomics.wait(closed, 0, 0, 2000);
  });
  return {
    lastEndpoint,
    send: (frames) => thread.postMessage(frames),
    close: () => thread.postMessage("close"),
  };
}

function interrupt(stopped: Int32Array): void {
  if (!HAS_SIGNALS) {
    Atomics.store(stopped, 0, 1);
    return parentPort!.postMessage("stop");
  }
  // Jupyter makes the kernel the leader of a group, which holds any programs that a cell started.
  try {
    process.kill(-process.pid, "SIGINT");
  } catch {
    process.kill(process.pid, "SIGINT");
  }
}

async function serve({ address, key, stopped, closed }: Setup): Promise<void> {
  const kernel = parentPort!;
  // The reply to a shutdown is given a second to leave.
  const socket = new Router({ linger: 1000, sendTimeout: 0, sendHighWaterMark: 0 });
  await socket.bind(address);
  kernel.postMessage(socket.lastEndpoint);
  kernel.on("message", (message: Frames | "close") => {
    if (message !== "close") return void socket.send(message);
    socket.close();
    kernel.unref();
  });
  for await (const frames of socket) {
    const request = fromFrames(key, frames);
    if (request?.header.msg_type === "interrupt_request") {
      interrupt(stopped);
      const body = { content: { status: "ok" }, parent: request.header };
      await socket.send([...request.route, ...toFrames(key, "interrupt_reply", body).frames]);
    } else if (request) kernel.postMessage(frames.map((frame) => Uint8Array.from(frame)));
  }
  Atomics.store(closed, 0, 1);
  Atomics.notify(closed, 0);
}

if (!isMainThread && require.main === module) void serve(workerData);
