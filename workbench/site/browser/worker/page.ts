// The worker's line to its page.
import type { FileAnswers, FileRequest, FromWorker, ToWorker } from "../protocol";

export const send = (message: FromWorker): void => postMessage(message);

const waiting = new Map<number, (answer: unknown) => void>();
let asked = 0;

export function ask<Request extends FileRequest>(
  request: Request,
): Promise<FileAnswers[Request["type"]] | undefined> {
  return new Promise((resolve) => {
    const id = asked++;
    waiting.set(id, resolve as (answer: unknown) => void);
    send({ type: "ask", id, request });
  });
}

export function receiveAnswer({ id, answer }: Extract<ToWorker, { type: "answer" }>): void {
  waiting.get(id)!(answer);
  waiting.delete(id);
}
