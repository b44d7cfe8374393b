// What a page and its worker say to each other.
import type { Plot } from "../../figures/fit";
import type { Output } from "../../kernel/messages";

/** What `save` made, by its first path. A page offers it for download. */
export interface Saved {
  /** By path. */
  texts: Record<string, string>;
  plot?: Plot;
}

/** What a cell's error is about, so that the page can show it at the right control. */
export interface Problem {
  /** The file, as the cell named it. */
  path?: string;
  /** A needed column that was not found: its role, as in `columns: ["score=Points"]`, and the file's headers. */
  missing?: { role: string; headers: string[] };
}

export type ToWorker =
  | { type: "run"; run: number; notebook: string; cells: string[] }
  /** The answer to "need". */
  | { type: "file"; path: string; blob?: Blob; stamp: string };

export type FromWorker =
  | { type: "started"; run: number }
  | { type: "need"; path: string }
  | { type: "progress"; run: number; label: string; share?: number }
  | {
      type: "cell";
      run: number;
      index: number;
      outputs: Output[];
      saved: Record<string, Saved>;
      problem?: Problem;
    }
  | { type: "done"; run: number };
