// The exact gaps of the best one and the best ten among all players, with reading left out of the time.
const { chess, shipped } = require("../../dist/workbench");

shipped("fide-2019.csv").then((list) => {
  const counts = list.filter(({ selection }) => selection === "all players");
  const start = performance.now();
  const expected = [1, 10].map((best) => chess.headCount(counts, { best }).expected);
  console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, expected }));
});
