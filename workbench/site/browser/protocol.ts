// What a page and its worker say to each other.
import type { Problem } from "../../../lib/basics/errors";
import type { Plot } from "../../figures/fit";
import type { Size } from "../../figures/sizes";
import type { Output } from "../../kernel/messages";

/** What `save` made, by its first path. A page offers it for download. */
export interface Saved {
  /** By path. */
  texts: Record<string, string>;
  plot?: Plot;
  /** The size at which the plot is printed. */
  size?: Size;
}

export type { Problem };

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
