// The host in a browser: output is gathered for the page, and files come from it.
import type * as Danfo from "danfojs-node";
import * as danfo from "danfojs-node/dist/danfojs-base";
import { version } from "../../../../package.json";
import { mendDanfo } from "../../../cells/danfo";
import type { Host, Paths, Texts } from "../../../cells/host";
import { inTurn } from "../../../cells/tasks";
import { pageFor } from "../../../figures/sizes";
import type { Output } from "../../../kernel/messages";
import { readGames } from "../../../read/chess/games";
import { readRatings } from "../../../read/chess/ratings";
import { readRooms } from "../../../read/rooms/rooms";
import type { Saved } from "../protocol";
import { obtain, readChunks } from "./files";
import { send } from "./page";

/** What the current cell has put out. */
export const current = {
  run: 0,
  notebook: "",
  outputs: [] as Output[],
  saved: {} as Record<string, Saved>,
};

const listed = (paths: Paths): string[] => [paths].flat().filter(Boolean);

const MOST_KEPT = 3;
const kept = new Map<string, unknown>();

/** Reads again only if the files or the options have changed. */
function readOnce<Result>(
  paths: string[],
  options: unknown,
  read: () => Promise<Result>,
): Promise<Result> {
  return inTurn(async () => {
    const stamps = [];
    for (const path of paths) stamps.push(await obtain(path));
    const key = JSON.stringify([paths, options, stamps]);
    if (!kept.has(key)) kept.set(key, await read());
    if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
    return kept.get(key) as Result;
  });
}

let lastProgress = 0;

function offer(name: string, starred: Texts, sources: Omit<Saved, "texts">): void {
  const named = (path: string): string => path.replace("*", () => `${current.notebook}-${name}`);
  const texts = Object.fromEntries(
    Object.entries(starred).map(([path, text]) => [named(path), text]),
  );
  const paths = [
    ...(sources.figure ? ["figures/*.svg", "figures/*.pdf", "figures/*.png"].map(named) : []),
    ...Object.keys(texts),
    ...(sources.table ? [named("tables/*.docx")] : []),
  ];
  current.saved[paths[0]] = { texts, ...sources };
  current.outputs.push({
    output_type: "display_data",
    data: {},
    metadata: { outnumbered: { saved: paths } },
  });
}

const mended = mendDanfo(danfo as unknown as typeof Danfo);

export const browserHost: Host = {
  version,
  display: (output) => void current.outputs.push({ output_type: "display_data", ...output }),
  progress(label, share) {
    if (share !== undefined && Date.now() - lastProgress < 100) return;
    lastProgress = Date.now();
    send({ type: "progress", run: current.run, label, share });
  },
  saveTexts: (name, texts, table) => offer(name, texts, { table }),
  saveFigure: (name, texts, figure, size) =>
    inTurn(async () => {
      // A size that is wrong fails its cell, as it does in the kernel.
      pageFor(size);
      offer(name, texts, { figure: { ...figure, table: undefined }, size });
    }),
  async readGames(games, options) {
    const [paths, players, sharedWith] = [
      games,
      options.players ?? [],
      options.sharedWith ?? [],
    ].map(listed);
    return readOnce([...paths, ...players, ...sharedWith], ["games", options], () =>
      readGames(paths, {
        ...options,
        players,
        sharedWith,
        onProgress: (share) => browserHost.progress("Reading games", share),
      }),
    );
  },
  readRatings: (paths, options) =>
    readOnce(listed(paths), ["ratings", options], () =>
      readRatings(listed(paths), options, (share) =>
        browserHost.progress("Reading players", share),
      ),
    ),
  async readRooms(givenLists, givenRosters, options) {
    const [lists, rosters] = [givenLists, givenRosters].map(listed);
    return readOnce([...lists, ...rosters], ["rooms", lists, options], () =>
      readRooms(lists, rosters, options, (share) => browserHost.progress("Reading people", share)),
    );
  },
  async readShipped(name) {
    const path = `outnumbered:${name}`;
    await obtain(path);
    const chunks = [];
    for await (const chunk of readChunks(path)) chunks.push(chunk);
    return Buffer.concat(chunks).toString();
  },
  danfo: () => mended,
};
