import { chess } from "../workbench";

/** Gives a CSV file's text: simulated games, with ages, years, federations and rounds. */
export function simulatedGames(games) {
  const rows = chess
    .gameRows(chess.simulateGames({ seed: 1, games }))
    .map((game, index) => [
      game.score,
      game.pair,
      game.whiteRating,
      game.blackRating,
      game.whiteAge,
      game.blackAge,
      2012 + (index % 6),
      ["IND", "NOR", "IND", "PER", "IND"][index % 5],
      1 + (index % 9),
    ]);
  return ["WhiteScore,pair,wElo,bElo,whiteAge,blackAge,year,federation,round", ...rows].join("\n");
}
