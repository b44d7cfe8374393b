// What a page and its worker say to each other, and what it asks of its frame for exports.
import type { Problem } from "../../../lib/basics/errors";
import type { Figure } from "../../figures/figure";
import type { SizeOptions } from "../../figures/sizes";
import type { Output } from "../../kernel/messages";
import type { Printed } from "../../manuscript/printed";

/** What `save` made, by its first path. A page offers it for download. */
export interface Saved {
  /** By path. */
  texts: Record<string, string>;
  /** The other files are made from these, when a reader asks for one. */
  table?: Printed;
  figure?: Figure;
  size?: SizeOptions;
}

export interface Made {
  file: Blob;
  /** What the reader must know about the file. */
  remark?: string;
}

export interface Exports {
  figureFile(figure: Figure, size: SizeOptions, ending: string): Promise<Made>;
  wordFile(table: Printed): Made;
}

export type { Problem };

/** The page does all the reading: in Safari, from file://, a worker cannot read a Blob. */
export type FileRequest =
  { type: "open"; path: string } | { type: "read"; path: string; start: number; end: number };

/** The answer to each request. There is none if the file is missing, or cannot be read. */
export interface FileAnswers {
  /** The stamp changes when the file does. */
  open: { size: number; stamp: string };
  read: ArrayBuffer;
}

export type ToWorker =
  | { type: "run"; run: number; notebook: string; cells: string[] }
  | { type: "answer"; id: number; answer?: FileAnswers[keyof FileAnswers] };

export type FromWorker =
  | { type: "started"; run: number }
  | { type: "ask"; id: number; request: FileRequest }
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
