// The `ages` model on simulated games with ids: node our-regression.cjs GAMES [CSV to write instead]
const { writeFileSync } = require("node:fs");
const seedrandom = require("seedrandom");
const chess = require("../../dist/lib/chess");

const size = Number(process.argv[2]);
const random = seedrandom.alea("bench");
// As in the real games, a player has about twenty.
const somePlayers = () => new Uint32Array(size).map(() => 1 + Math.floor((random() * size) / 10));
const games = {
  ...chess.simulateGames({ seed: "bench", games: size, effect: -0.015, youth: 100 }),
  ids: { white: somePlayers(), black: somePlayers() },
};

function terms(game) {
  const d = game.diff / 400;
  const L = (game.level - 2200) / 400;
  return [{ d, "d^3": d ** 3, L, "d*L": d * L, woman: game.woman }, chess.ageSplines(game)];
}

if (process.argv[3]) {
  const rows = chess.gameRows(games);
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  writeFileSync(process.argv[3], `${lines.join("\n")}\n`);
} else {
  const start = performance.now();
  const rows = chess.regress(games, { terms });
  const fit = (performance.now() - start) / 1000;
  const { estimate, seClustered } = rows.find(({ term }) => term === "woman");
  const peak = process.resourceUsage().maxRSS / 1024;
  console.log(JSON.stringify({ fit, estimate, seClustered, peak }));
}
