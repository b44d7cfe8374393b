// The paper's aggregation, through the reader that tally and loadGames share.
const { scoreCurves } = require("../../dist/lib/chess/curves");
const { readGames } = require("../../dist/workbench/read/chess/games");

function analyse(sample, binWidth) {
  const curves = [undefined, "level", "pair"].flatMap((by) =>
    scoreCurves(sample, { binWidth, by }),
  );
  const filled = curves.filter(({ games }) => games > 1);
  return Object.fromEntries(
    filled.map(({ group, diffHigh, games, score, sd }) => [
      `${group} ${diffHigh}`,
      [games, score, sd],
    ]),
  );
}

readGames([process.argv[2]]).then(({ sample }) => {
  const result = { cells: analyse(sample, 125) };
  if (process.argv[3] === "rebin") {
    const start = performance.now();
    result.cells = analyse(sample, 50);
    result.rebin = (performance.now() - start) / 1000;
  }
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  console.log(
    JSON.stringify({ ...result, cpu: (userCPUTime + systemCPUTime) / 1e6, peak: maxRSS / 1024 }),
  );
});
