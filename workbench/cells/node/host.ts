// The host in Node: our kernel, or a plain program.
import { createRequire, Module } from "node:module";
import type * as Danfo from "danfojs-node";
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

/** danfojs would spend much of its loading time on these packages, which few methods use. */
const SELDOM_USED = ["mathjs", "xlsx"];

/**
 * Has `require` give a stand-in for one of danfojs' packages, which loads the package when a member
 * is first read. Gives a function that withdraws the stand-in, so that others get the real thing.
 */
function putOff(name: string): () => void {
  const load = createRequire(require.resolve("danfojs-node"));
  const path = load.resolve(name);
  const standIn = Object.assign(new Module(path), { loaded: true });
  const withdraw = (): void => {
    if (load.cache[path] === standIn) delete load.cache[path];
  };
  const get = (_: object, member: string): unknown => {
    withdraw();
    return load(path)[member];
  };
  standIn.exports = new Proxy({}, { get });
  load.cache[path] ??= standIn;
  return withdraw;
}

function loadDanfo(): typeof Danfo {
  /* eslint-disable @typescript-eslint/no-require-imports */
  require("@tensorflow/tfjs").env().set("PROD", true); // or TensorFlow prints a banner
  const withdrawals = SELDOM_USED.map(putOff);
  const loaded = require("danfojs-node");
  for (const withdraw of withdrawals) withdraw();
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
