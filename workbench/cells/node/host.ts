// The host in Node: our kernel, or a plain program.
import type * as Danfo from "../../danfojs";
import { mendDanfo } from "../danfo";
import { mendFiles } from "../danfo/files";
import type { Host } from "../host";
import { inTurn } from "../tasks";
import { preview, saveFigure, saveTexts } from "./exports";
import { VERSION } from "./files";
import { readGamesOnce, readRatingsOnce, readRoomsOnce, readShipped } from "./inputs";
import { checkStop, showProgress } from "./progress";
import { session } from "./session";

let danfo: typeof Danfo | undefined;

function loadDanfo(): typeof Danfo {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const loaded = require("../../danfojs");
  return { ...mendDanfo(loaded), ...mendFiles(loaded) };
}

export const nodeHost: Host = {
  version: VERSION,
  display(output) {
    if (session.display) session.display({ ...output, transient: {} }, false);
    else console.log(output.data["text/plain"]);
  },
  progress: showProgress,
  checkStop,
  preview,
  saveTexts,
  saveFigure,
  readGames: (...given) => inTurn(() => readGamesOnce(...given)),
  readRatings: (...given) => inTurn(() => readRatingsOnce(...given)),
  readRooms: (...given) => inTurn(() => readRoomsOnce(...given)),
  readShipped,
  danfo: () => (danfo ??= loadDanfo()),
};
