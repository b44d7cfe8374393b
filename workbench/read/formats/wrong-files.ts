// Files that turn up beside the data, or in its place.
import { InputError } from "../../../lib/basics/errors";
import type { Source } from "./chunks";

/** Hidden files, and those that macOS and Office leave beside the real ones. */
export const isClutter = (path: string): boolean => /(^|\/)(\.[^./]|__MACOSX\/|~\$)/.test(path);

/** Refuses what a failed download or export leaves in place of the data. */
export function refuseStandIns({ name, head }: Pick<Source, "name" | "head">): void {
  const start = head.toString("latin1", 0, 512).trimStart();
  if (/^\0?([^\0]\0){8}/.test(head.toString("latin1", 0, 17))) {
    throw new InputError(
      `${name}: this looks like UTF-16 with no byte-order mark. Save it as UTF-8, or set encoding to "utf-16".`,
    );
  }
  if (start.startsWith("version https://git-lfs")) {
    throw new InputError(
      `${name}: this is a Git LFS pointer, not the data. Run "git lfs pull" in its repository, ` +
        "or use the Download button on the file's web page.",
    );
  }
  if (/^(<!--.*?-->\s*|<\?xml.*?>\s*)*<(!doctype html|html|head|body)/is.test(start)) {
    throw new InputError(
      `${name}: this is an HTML page, not the data. Open its address in a browser and download ` +
        'the file itself (on GitHub, "Download raw file").',
    );
  }
}
