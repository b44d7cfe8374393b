// node our-export.mjs POINTS FOLDER: draws a chart of made-up points, and saves it in every format.
import { chart, save } from "outnumbered";

const [points, out] = process.argv.slice(2);
process.env.OUTNUMBERED_OUT = out;

const cloud = (length) =>
  chart(
    Array.from({ length }, (_, x) => ({ x, y: Math.sin(x) * x })),
    { name: "cloud", title: "Made-up points", x: "x", y: "y", mark: "point" },
  );

const print = console.log;
console.log = () => {};

// The first figure loads Plotly, which would flatter the ratio.
await save(cloud(10));
const start = performance.now();
await save(cloud(Number(points)));
const seconds = (performance.now() - start) / 1000;
print(JSON.stringify({ seconds, peak: process.resourceUsage().maxRSS / 1024 }));
