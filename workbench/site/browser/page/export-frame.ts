// Loads the code that makes figures' and tables' files. It has a hidden frame and a Plotly to itself,
// because it changes how text is measured.
import type { Exports } from "../protocol";
import { assetAddress, make, notLoaded } from "./dom";

const SCRIPTS = ["plotly.min.js", "exports.js"];

let loading: Promise<Exports> | undefined;

export const loadExports = (): Promise<Exports> =>
  (loading ??= new Promise((resolve, reject) => {
    const scripts = SCRIPTS.map((name) => make("script", { src: assetAddress(name) }).outerHTML);
    const frame = make("iframe", { hidden: true, srcdoc: `<!doctype html>${scripts.join("")}` });
    frame.onload = () => {
      const inside = frame.contentWindow as { Plotly?: unknown; outnumberedExports?: Exports };
      if (inside.Plotly && inside.outnumberedExports) return resolve(inside.outnumberedExports);
      loading = undefined;
      reject(notLoaded(SCRIPTS[inside.Plotly ? 1 : 0]));
      frame.remove();
    };
    document.body.append(frame);
  }));
