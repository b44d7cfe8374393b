// What a page and its worker say to each other.
import type { Plot } from "../../figures/fit";
import type { Output } from "../../kernel/messages";

/** What `save` made, by its first path. A page offers it for download. */
export interface Saved {
  /** By path. */
  texts: Record<string, string>;
  plot?: Plot;
}

export type ToWorker =
  | { type: "run"; run: number; notebook: string; cells: string[] }
  /** The answer to "need". */
  | { type: "file"; path: string; blob?: Blob; stamp: string };

export type FromWorker =
  | { type: "started"; run: number }
  | { type: "need"; path: string }
  | { type: "progress"; run: number; label: string; share?: number }
  | { type: "cell"; run: number; index: number; outputs: Output[]; saved: Record<string, Saved> }
  | { type: "done"; run: number };
