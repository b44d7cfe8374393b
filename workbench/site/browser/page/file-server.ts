// Reads files for one worker, a piece at a time, so that a large file is never held whole.
import type { FileAnswers, FileRequest } from "../protocol";
import { loadAsset } from "./dom";

export class FileServer {
  /** A file that is chosen during a read must not take the place of the one being read. */
  private readonly opened = new Map<string, Blob>();

  /** `chosen` holds the files that the reader has chosen, by path. */
  constructor(private readonly chosen: Map<string, File>) {}

  async answer(request: FileRequest): Promise<FileAnswers[keyof FileAnswers] | undefined> {
    if (request.type === "open") return this.open(request.path);
    const piece = this.opened.get(request.path)!.slice(request.start, request.end);
    return piece.arrayBuffer().catch(() => undefined);
  }

  private async open(path: string): Promise<FileAnswers["open"] | undefined> {
    const file = this.chosen.get(path);
    const shipped = /^outnumbered:((?:[\w-]+\/)?[\w-]+(?:\.\w+)+)$/.exec(path);
    const text = shipped && (await loadAsset(`data/${shipped[1]}.js`).catch(() => undefined));
    const blob = text ? new Blob([text]) : file;
    if (!blob) return;
    this.opened.set(path, blob);
    return { size: blob.size, stamp: `${blob.size} ${file?.lastModified}` };
  }
}
