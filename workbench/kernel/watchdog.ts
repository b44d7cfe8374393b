// Ends the kernel when whoever started it has gone. On a thread of its own, as a cell may be busy.
import { isMainThread, Worker, workerData } from "node:worker_threads";

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

export function followParent(): void {
  // On Windows, Jupyter puts a handle in this variable, not a process's number.
  const named = process.platform === "win32" ? process.ppid : Number(process.env.JPY_PARENT_PID);
  if (named > 1) new Worker(__filename, { workerData: { named, direct: process.ppid } }).unref();
}

if (!isMainThread && require.main === module) {
  setInterval(() => {
    // A dead parent that nobody has waited for still has its number, but no children.
    const orphaned = workerData.named === workerData.direct && process.ppid !== workerData.direct;
    if (orphaned || !isAlive(workerData.named)) process.kill(process.pid, "SIGKILL");
  }, 500);
}
