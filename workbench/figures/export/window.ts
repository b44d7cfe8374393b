// The window in which Plotly draws for export: in Node, jsdom's. The pages have a stand-in.
import { readFileSync } from "node:fs";
import { type DOMWindow, JSDOM, VirtualConsole } from "jsdom";
import { teachMeasuring } from "./measure";
import { quickenSelectors } from "./select";

let window: DOMWindow | undefined;

export function plotlyWindow(): DOMWindow {
  if (window) return window;
  window = new JSDOM("<!doctype html><body>", {
    runScripts: "outside-only",
    virtualConsole: new VirtualConsole(),
  }).window;
  teachMeasuring(window);
  quickenSelectors(window);
  Object.assign(window, { structuredClone, TextEncoder, TextDecoder });
  window.URL.createObjectURL = () => "";
  window.eval(readFileSync(require.resolve("plotly.js-dist-min"), "utf8"));
  return window;
}
