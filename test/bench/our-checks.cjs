// The twelve checks of notebook 09, with reading left out of the time: node our-checks.cjs GAMES
const { chess, loadGames } = require("../../dist/workbench");

const ages = [12, 15, 18, 21, 25, 30, 40, 50, 60];
const level = { by: "level", edges: [1800, 2000, 2200, 2400] };
const activity = ["whiteGamesElsewhere", "blackGamesElsewhere"].map((by) => ({
  by,
  edges: [0, 9, 30, 100],
}));
const edges = [-75, -25, 0, 25, 75];
const last = { by: (game) => game.whiteLastChange - game.blackLastChange, edges };
const next = { by: (game) => game.whiteNextChange - game.blackNextChange, edges };
const isRegular = (game) => Math.min(game.whiteGamesElsewhere, game.blackGamesElsewhere) >= 10;

function checksOf(sample) {
  const view = (options, games = sample) => chess.womansView(games, { ages, ...options });
  const seen = ({ by }) => chess.select(sample, (game) => !Number.isNaN(by(game)));
  return {
    ratings: view({ ages: false }),
    ages: view({}),
    level: view({ also: level }),
    activity: view({ also: activity }),
    regulars: view({}, chess.select(sample, isRegular)),
    "seen last year": view({}, seen(last)),
    "change, last year": view({ also: last }),
    "seen next year": view({}, seen(next)),
    "change, next year": view({ also: next }),
    win: view({ also: level, outcome: "win" }),
    draw: view({ also: level, outcome: "draw" }),
    loss: view({ also: level, outcome: "loss" }),
  };
}

async function main() {
  // The report of the reading must not mix with the result.
  console.log = () => {};
  const sample = await loadGames(process.argv[2]);
  const start = performance.now();
  const checks = Object.entries(checksOf(sample));
  const seconds = (performance.now() - start) / 1000;
  const cells = checks.map(([name, row]) => [
    name,
    [row.games, row.effect, row.se, row.seClustered],
  ]);
  process.stdout.write(JSON.stringify({ seconds, cells: Object.fromEntries(cells) }));
}

main();
