// People publish out/, and a whole path tells their name and how their disk is laid out.
import { existsSync } from "node:fs";
import { win32 } from "node:path";

/** The root of a path, at the start of a word. The addresses of links are spared. */
const CANDIDATE =
  /(?<=^|[\s"'`“‘(=[,>:;{|]|&quot;)(?<!href="|src="|\]\()(?:file:\/\/\/?(?=[A-Za-z]:)|file:\/\/|\\\\+[?.]\\+(?=[A-Za-z]:))?(\/|[A-Za-z]:[\\/]+|\\\\+(?:[?.]\\+)?)(?=[\p{L}\p{N}._$])/gu;

/** A folder's name on Windows may hold spaces, but none of these signs, and no space at its end. */
const WINDOWS_FOLDERS = /^(?:[^\\/\n"<>:*?|]*[^\\/\s"<>:*?|]\\+|[^\\/\s"<>:*?|]+\/+)*/;

/** A drive or a server marks a path by itself, so the disk is not asked. */
function windowsFoldersAt(root: string, text: string): number {
  const [folders] = WINDOWS_FOLDERS.exec(text)!;
  // A server is followed by a share. Less than that may be LaTeX.
  const isPath = !root.startsWith("\\") || folders.split(/[\\/]+/).length > 2;
  return isPath ? folders.length : 0;
}

/** Gives the length of the folders with which this text starts, or 0 if it starts with no path. */
function foldersAt(root: string, text: string): number {
  if (root !== "/") return windowsFoldersAt(root, text);
  let folders = "";
  let count = 0;
  let isReal = false;
  for (const [part] of text.matchAll(/[^\\/\n"<>]+[\\/]+/gy)) {
    const exists = existsSync(root + folders + part);
    // Only the disk can tell a space in a folder's name from the end of the path.
    if (!exists && /\s/.test(part)) break;
    isReal ||= exists;
    folders += part;
    count++;
  }
  const endsInFile = count > 1 && /^[^\s\\/]+\.[A-Za-z]/.test(text.slice(folders.length));
  return isReal || endsInFile ? folders.length : 0;
}

/** Cuts each absolute path in a text down to its last name. `known` ones need not exist. */
export function withoutPaths(text: string, known: unknown[] = []): string {
  for (const path of known) {
    if (typeof path !== "string" || !win32.isAbsolute(path)) continue;
    const [, folders] = /^(.{2,}[\\/])[^\\/]+[\\/]*$/.exec(path) ?? [];
    if (!folders) continue;
    const name = path.slice(folders.length);
    const quoted = (part: string): string => JSON.stringify(part).slice(1, -1);
    text = text.replaceAll(path, () => name).replaceAll(quoted(path), () => quoted(name));
  }
  let result = "";
  let from = 0;
  for (const { 0: start, 1: root, index } of text.matchAll(CANDIDATE)) {
    const length = index >= from && foldersAt(root, text.slice(index + start.length));
    if (!length) continue;
    result += text.slice(from, index);
    from = index + start.length + length;
  }
  return result + text.slice(from);
}
