// The one way to danfojs. In dist/, build.js puts our slim build and its types in this file's place.
export * from "danfojs-node";
