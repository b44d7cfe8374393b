// A thread that watches over the kernel while a cell keeps it busy. It hears Stop, and ends the
// kernel when whoever started it has gone.
import { runInThisContext } from "node:vm";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { isAlive } from "../cells/node/lock";

interface Watch {
  /** Holds 1 from Stop until the next cell starts. */
  stopped: Int32Array;
  /** The process that Jupyter names as the kernel's owner, and the one that really started it. */
  named: number;
  direct: number;
}

/** Runs `work`, and tells whether Stop ended it. Of nested calls, on any thread, the latest hears it. */
export function isStoppedDuring(work: () => void): boolean {
  const holder = globalThis as { outnumberedWork?: () => void };
  holder.outnumberedWork = work;
  try {
    runInThisContext("outnumberedWork()", { breakOnSigint: true, displayErrors: false });
    return false;
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") return true;
    throw error;
  }
}

/** Starts the thread. It sends one message when it is ready, and then one for each Stop. */
export function startWatchdog(stopped: Int32Array): Worker {
  // On Windows, Jupyter puts a handle in this variable, not a process's number.
  const named = process.platform === "win32" ? process.ppid : Number(process.env.JPY_PARENT_PID);
  const watch: Watch = { stopped, named, direct: process.ppid };
  return new Worker(__filename, { workerData: watch });
}

function followParent({ named, direct }: Watch): never {
  const never = new Int32Array(new SharedArrayBuffer(4));
  parentPort!.postMessage(null);
  for (;;) {
    Atomics.wait(never, 0, 0, 500);
    // A dead parent that nobody has waited for still has its number, but no children.
    const orphaned = named === direct && process.ppid !== direct;
    if (named > 1 && (orphaned || !isAlive(named))) process.kill(process.pid, "SIGKILL");
  }
}

if (!isMainThread && require.main === module) {
  while (isStoppedDuring(() => followParent(workerData))) Atomics.store(workerData.stopped, 0, 1);
}
