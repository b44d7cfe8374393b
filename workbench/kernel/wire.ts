// A message of Jupyter's protocol, as the signed frames that travel over a socket.
import { createHmac, randomUUID } from "node:crypto";

const DELIMITER = "<IDS|MSG>";

export interface Header {
  msg_id: string;
  msg_type: string;
  session: string;
}

interface Received<Content> {
  /** The frames that lead a reply back to the sender. */
  route: Buffer[];
  header: Header;
  parent: Partial<Header>;
  content: Content;
}

const signature = (key: string, parts: string[]): string =>
  createHmac("sha256", key).update(parts.join("")).digest("hex");

/** Gives a new message's frames, and the id by which its replies name it. */
export function toFrames(
  key: string,
  type: string,
  body: { content: object; metadata?: object; parent?: Header },
): { id: string; frames: string[] } {
  const { content, metadata = {}, parent } = body;
  const header = {
    msg_id: randomUUID(),
    msg_type: type,
    session: parent?.session ?? "run",
    username: "",
    date: new Date().toISOString(),
    version: "5.3",
  };
  const parts = [header, parent ?? {}, metadata, content].map((part) => JSON.stringify(part));
  return { id: header.msg_id, frames: [DELIMITER, signature(key, parts), ...parts] };
}

/** Reads a message, unless it was not signed with this key. */
export function fromFrames<Content>(key: string, frames: Buffer[]): Received<Content> | undefined {
  const texts = frames.map(String);
  const start = texts.indexOf(DELIMITER);
  const parts = texts.slice(start + 2, start + 6);
  if (start < 0 || texts[start + 1] !== signature(key, parts)) return undefined;
  const [header, parent, , content] = parts.map((part) => JSON.parse(part));
  return { route: frames.slice(0, start), header, parent, content };
}
