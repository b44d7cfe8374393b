// People publish out/, and a whole path tells their name and how their disk is laid out.
import { existsSync } from "node:fs";
import { win32 } from "node:path";

/** The root of a path, at the start of a word. The addresses of links are spared. */
const CANDIDATE =
  /(?<=^|[\s"'`(=[,>:;{|]|&quot;)(?<!href="|src="|\]\()(?:file:\/\/)?(\/|[A-Za-z]:[\\/]+|\\\\+)(?=[\p{L}\p{N}._])/gu;

/** Gives the length of the folders with which this text starts, or 0 if it starts with no path. */
function foldersAt(root: string, text: string): number {
  let folders = "";
  let count = 0;
  let isReal = false;
  for (const [part] of text.matchAll(/[^\\/\n"<>]+[\\/]+/gy)) {
    const exists = !root.startsWith("\\") && existsSync(root + folders + part);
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
