import { firstRows } from "../../../lib/chess";
import { readGames } from "../../../workbench/read/chess/games";
import { file } from "../../helpers";

export const read = (content, options = {}, name = "games.csv") =>
  readGames([file(content, name)], options);

/** Each game as "score pair white black". */
export const listed = ({ sample }) =>
  firstRows(sample, Infinity).map((game) => Object.values(game).join(" "));

export function cut(bytes, sizes) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunks.at(-1).length)
    chunks.push(bytes.subarray(at, at + sizes[chunks.length % sizes.length]));
  return chunks;
}
