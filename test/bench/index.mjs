// npm run bench [-- rerun pages chess checks top regression pgn petrie rooms exports spark]. The method is in docs/performance.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const home = here("../../.outnumbered/bench");
const node = process.execPath;
const python = join(home, "peers", "bin", "python");
const outnumbered = [node, here("../../workbench/cli/outnumbered.js")];
const tally = [...outnumbered, "tally"];
const ROUNDS = 5;
const PAPER_ROWS = 11_783_754;
const [, QUERY] = /```sql\n(.*?)```/s.exec(readFileSync(here("../../docs/data.md"), "utf8"));

function run([command, ...words]) {
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/games` };
  const start = performance.now();
  try {
    const text = execFileSync(command, words.map(String), {
      env,
      encoding: "utf8",
      maxBuffer: 1 << 28,
      stdio: "pipe",
    });
    return {
      ...(text.startsWith("{") ? JSON.parse(text) : { text }),
      wall: (performance.now() - start) / 1000,
    };
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
    console.error(`The benchmarks need ${command} on the PATH. Install it, then try again.`);
    process.exit(1);
  }
}

/** The folder of these packages' programs. */
function installed(name, packages) {
  const folder = join(home, name);
  const record = join(home, name, "asked-for.txt");
  if (!existsSync(record) || readFileSync(record, "utf8") !== packages.join()) {
    console.error(`Installing ${packages.join(", ")} from conda-forge...`);
    run([
      "micromamba",
      "create",
      "-y",
      "-p",
      folder,
      "--override-channels",
      "-c",
      "conda-forge",
      ...packages,
    ]);
    writeFileSync(record, packages.join());
  }
  return join(folder, "bin");
}

function generated(kind, count) {
  const path = join(home, `${count}.${kind}`);
  if (!existsSync(path)) run([node, here("generate.mjs"), kind, count, path]);
  return path;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** Runs the commands in turn, round after round; the first round only warms the disk cache. */
function paired(commands, check, count = ROUNDS) {
  const rounds = Array.from({ length: count + 1 }, () =>
    Object.fromEntries(Object.entries(commands).map(([name, command]) => [name, run(command)])),
  ).slice(1);
  rounds.forEach(check);
  const of = (name, measure) => median(rounds.map((round) => round[name][measure]));
  const against = (label, peer, measure, target, ours = "ours") => {
    const ratio = median(rounds.map((round) => round[ours][measure] / round[peer][measure]));
    const shown = (name) => (of(name, measure) / (measure === "rate" ? 1e6 : 1)).toPrecision(3);
    report(label, shown(ours), shown(peer), ratio, target);
  };
  return { of, against };
}

function report(label, ours, peer, ratio, { most, least } = {}) {
  const met = most ? ratio <= most : ratio >= least;
  const target =
    (most ?? least) ? `${most ? "≤" : "≥"} ${most ?? least}: ${met ? "met" : "MISSED"}` : "";
  console.log(`| ${[label, ours, peer, ratio.toPrecision(3), target].join(" | ")} |`);
}

function sameCells({ ours, ...peers }) {
  for (const { cells } of Object.values(peers)) {
    assert.deepEqual(Object.keys(cells).sort(), Object.keys(ours.cells).sort());
    for (const [name, values] of Object.entries(cells)) {
      values.forEach((value, index) =>
        assert(Math.abs(value - ours.cells[name][index]) < 1e-9, name),
      );
    }
  }
}

const benchmarks = {
  rerun() {
    const out = join(home, "rerun");
    const commands = {
      ours: [node, here("our-rerun.mjs"), out],
      peer: [python, here("peers/figures_peer.py"), out],
    };
    const check = ({ ours, peer }) => assert.deepEqual([ours.figures, peer.figures], [5, 5]);
    paired(commands, check).against("Notebook 02 again s, matplotlib", "peer", "warm", { most: 1 });
  },

  pages() {
    const out = join(home, "out-pages");
    run([...outnumbered, "run", "00", "01", "02", "09", "--out", out]);
    const changes = run([node, here("our-pages.mjs"), out]);
    const typical = (name, measure) => median(changes[name].map((change) => change[measure]));
    const compared = (label, ours, peer) =>
      report(label, ours.toPrecision(3), peer.toPrecision(3), ours / peer, { most: 1 });
    for (const [move, waits] of Object.entries(changes["00-first-lesson"]))
      compared(
        `Ratio and picture of page 00 behind a slider's ${move} s, the limit`,
        median(waits),
        0.2,
      );
    for (const [name, limit] of Object.entries({ "02-chess-paper": 0.5, "01-petrie-blog": 1 }))
      compared(`New lead figure of ${name} s, the limit`, typical(name, "first"), limit);
    for (const measure of ["first", "whole"]) {
      const [ours, peer] = ["09-chess-checks", "01-petrie-blog"].map((name) =>
        typical(name, measure),
      );
      compared(`Page 09 after a change of dial s (${measure}), page 01`, ours, peer);
    }
  },

  chess() {
    const [file, tenth] = [PAPER_ROWS, Math.round(PAPER_ROWS / 10)].map((rows) =>
      generated("csv", rows),
    );
    const ours = (...words) => [node, here("our-chess.cjs"), ...words];
    const peer = (...words) => [python, here("peers/chess_peer.py"), ...words];
    const whole = paired(
      {
        ours: ours(file),
        polars: peer("polars", file),
        pandas: peer("pandas-c", file),
        arrow: peer("pandas-pyarrow", file),
      },
      sameCells,
    );
    whole.against("Wall s, pandas", "pandas", "wall", { most: 0.4 });
    whole.against("Wall s, pandas with pyarrow's reader", "arrow", "wall", { most: 0.4 });
    whole.against("CPU s, polars", "polars", "cpu", { most: 0.8 });
    whole.against("Wall s, polars", "polars", "wall", { most: 1 });
    const rebinned = paired(
      { ours: ours(file, "rebin"), polars: peer("polars", file, "rebin") },
      sameCells,
    );
    rebinned.against("Change of bin width s, polars", "polars", "rebin", { most: 0.1 });
    whole.against("Peak MB, polars", "polars", "peak");
    const peak = whole.of("ours", "peak");
    report("Peak MB, the limit", peak.toFixed(0), 250, peak / 250, { most: 1 });
    const scaled = paired({ ours: ours(file), tenth: ours(tenth) }, () => {});
    scaled.against("Wall s, ours on a tenth of the rows", "tenth", "wall", { most: 10 });
    scaled.against("Peak MB, ours on a tenth of the rows", "tenth", "peak", { most: 10 });

    const counts = join(home, "duckdb.csv");
    writeFileSync(counts, run([python, here("peers/duckdb_peer.py"), file, QUERY]).text);
    assert.equal(run([...tally, counts]).text, run([...tally, file]).text);
    return "The documented query gave the same counts in DuckDB as tally.";
  },

  checks() {
    const real = process.env.OUTNUMBERED_REAL_DATA;
    if (!real) return "The twelve checks were skipped: set OUTNUMBERED_REAL_DATA.";
    const file = join(real, "games-events.csv.gz");
    const commands = {
      ours: [node, here("our-checks.cjs"), file],
      peer: [python, here("peers/checks_peer.py"), file],
    };
    paired(commands, sameCells).against("Twelve checks s, pandas", "peer", "seconds", {
      most: 0.5,
    });
  },

  top() {
    const file = here("../../data/fide-2019.csv");
    const commands = {
      ours: [node, here("our-top.cjs")],
      peer: [python, here("peers/top_peer.py"), file],
    };
    const agree = ({ ours, peer }) =>
      ours.expected.forEach((gap, at) =>
        assert(Math.abs(gap - peer.expected[at]) < 4 * peer.se[at]),
      );
    paired(commands, agree, 1).against(
      "Head count s, 10,000 shuffles in numpy",
      "peer",
      "seconds",
      { most: 0.01 },
    );
  },

  regression() {
    const games = 600_000;
    const many = 6_000_000;
    const file = join(home, "regression.csv");
    const ours = [node, here("our-regression.cjs")];
    run([...ours, games, file]);
    const rscript = join(installed("r", ["r-fixest", "r-data.table"]), "Rscript");
    const commands = {
      ours: [...ours, games],
      fixest: [rscript, here("peers/regression_peer.R"), file],
    };
    const check = ({ ours, fixest }) => assert(Math.abs(ours.estimate - fixest.estimate) < 1e-7);
    paired(commands, check).against("Regression s, fixest", "fixest", "fit", { most: 0.7 });
    const scaled = paired({ ours: [...ours, many], tenth: [...ours, games] }, () => {}, 3);
    scaled.against("Regression on 6 million games s, on a tenth", "tenth", "fit", { most: 10 });
    scaled.against("Its peak MB, on a tenth", "tenth", "peak", { most: 10 });
    const peak = scaled.of("ours", "peak");
    report("Its peak MB, the limit", peak.toFixed(0), 1500, peak / 1500, { most: 1 });
  },

  pgn() {
    const games = 200_000;
    const file = process.env.OUTNUMBERED_BENCH_PGN ?? generated("pgn", games);
    const commands = {
      ours: [...tally, "--no-classical-only", file],
      peer: ["pgn-extract", "-r", "--quiet", file],
    };
    const counted = ({ text }) =>
      text
        .trim()
        .split("\n")
        .slice(1)
        .flatMap((line) => line.split(",").slice(-3))
        .reduce((sum, count) => sum + Number(count), 0);
    const check = ({ ours }) =>
      process.env.OUTNUMBERED_BENCH_PGN || assert.equal(counted(ours), games);
    paired(commands, check).against("PGN wall s, pgn-extract", "peer", "wall", { most: 0.2 });
  },

  petrie() {
    const ours = (people) => [node, here("our-petrie.mjs"), people, 2e7];
    const peer = (kind, meetings) => [python, here("peers/petrie_peer.py"), kind, meetings];
    const commands = {
      ours: ours(50),
      large: ours(100_000),
      plain: peer("plain", 1e6),
      numba: peer("numba", 2e7),
      inlined: peer("inlined", 2e7),
    };
    const { against } = paired(commands, (round) => {
      for (const { heard, exact = round.ours.exact } of Object.values(round))
        assert(Math.abs(heard / exact - 1) < 0.01);
    });
    against("Million meetings per CPU s, CPython", "plain", "rate", { least: 30 });
    against("The same, numba", "numba", "rate", { least: 1 });
    against("The same, numba with an inlined generator", "inlined", "rate");
    against("The same with 100,000 people, ours with 50", "ours", "rate", { least: 1 }, "large");
  },

  rooms() {
    const ours = (seats) => [node, here("our-rooms.mjs"), seats, join(home, "seats.csv")];
    const { against } = paired({ ours: ours(1e6), tenth: ours(1e5) }, () => {}, 3);
    against("A million seats s, ours on a tenth", "tenth", "seconds", { most: 10 });
  },

  exports() {
    const ours = (points) => [node, here("our-export.mjs"), points, join(home, "out-exports")];
    const { of, against } = paired({ ours: ours(20_000), tenth: ours(2000) }, () => {}, 3);
    against("Export of 20,000 points s, ours on a tenth", "tenth", "seconds", { most: 10 });
    const peak = of("ours", "peak");
    report("Its peak MB, the limit", peak.toFixed(0), 1500, peak / 1500, { most: 1 });
  },

  spark() {
    const file = generated("csv", 200_000);
    const sparkPython = join(installed("spark", ["pyspark=4", "openjdk=21"]), "python");
    const counts = join(home, "spark-counts");
    const { version } = run([sparkPython, here("peers/spark_peer.py"), file, QUERY, counts]);
    assert.equal(run([...tally, counts]).text, run([...tally, file]).text);
    return `The documented query gave the same counts in Spark ${version} as tally.`;
  },
};

mkdirSync(home, { recursive: true });
// Spark is a large download and times nothing, so it runs only when it is named.
const timed = Object.keys(benchmarks).filter((name) => name !== "spark");
const chosen = process.argv.length > 2 ? process.argv.slice(2) : timed;
if (chosen.some((name) => timed.includes(name))) {
  installed("peers", [
    "python=3.12",
    "pandas",
    "pyarrow",
    "polars",
    "numba",
    "python-duckdb",
    "matplotlib-base",
  ]);
  const versions =
    "import pandas, polars, numba, duckdb, matplotlib; print(*(f'{m.__name__} {m.__version__}' for m in (pandas, polars, numba, duckdb, matplotlib)), sep=', ')";
  console.log(
    `${cpus().length} cores of ${cpus()[0].model}; Node ${process.version}, ${run([python, "-c", versions]).text}`,
  );
  console.log("| Measure, and peer | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|");
}
console.log(
  `\n${chosen
    .map((name) => benchmarks[name]())
    .filter(Boolean)
    .join("\n")}`,
);
