// Simulated inputs for the benchmarks: node generate.mjs csv|pgn COUNT PATH
import { closeSync, openSync, renameSync, writeSync } from "node:fs";
import { Chess } from "chess.js";
import seedrandom from "seedrandom";
import { chess } from "outnumbered";
import { halfPointsIn, pairIn, PAIRS } from "../../dist/lib/chess/games.js";

const [kind, count, path] = process.argv.slice(2);
const random = seedrandom("bench");
const games = chess.simulateGames({ seed: "bench", games: Number(count) });

/** The paper's layout. As there, 43% of the rows are unusable; here each lacks one rating or both. */
function row(index) {
  const outcome = games.outcome[index];
  const luck = random();
  const white = luck < 0.28 ? "" : `${games.whiteRating[index]}.0`;
  const black = luck >= 0.15 && luck < 0.43 ? "" : `${games.blackRating[index]}.0`;
  const pair = PAIRS[pairIn(outcome)];
  return `${index},${["0.0", "0.5", "1.0"][halfPointsIn(outcome)]},${pair},${white},${black}\n`;
}

/** Eighty random legal half-moves, since pgn-extract plays them through. */
function randomMoves() {
  const board = new Chess();
  let text = "";
  for (let ply = 0; ply < 80 && !board.isGameOver(); ply++) {
    const moves = board.moves();
    const { san } = board.move(moves[Math.floor(random() * moves.length)]);
    text += `${ply % 2 ? "" : `${ply / 2 + 1}. `}${san}${ply % 12 === 11 ? "\n" : " "}`;
  }
  // A mate would contradict the game's result.
  return board.isGameOver() ? randomMoves() : text;
}
const movetexts = kind === "pgn" ? Array.from({ length: 200 }, randomMoves) : [];

function game(index) {
  const Result = ["0-1", "1/2-1/2", "1-0"][halfPointsIn(games.outcome[index])];
  const [white, black] = [random(), random()].map((draw) => 100_000 + Math.floor(50_000 * draw));
  const tags = {
    ...{
      Event: `Simulated open ${index >> 9}`,
      Site: "Nowhere",
      Date: "2017.01.02",
      Round: `${index % 512}`,
    },
    ...{ White: `Player ${white}`, Black: `Player ${black}`, Result, WhiteTitle: "FM" },
    ...{ WhiteElo: games.whiteRating[index], BlackElo: games.blackRating[index], ECO: "A00" },
    ...{
      Opening: "Irregular opening",
      WhiteFideId: white,
      BlackFideId: black,
      EventDate: "2016.12.27",
    },
  };
  const lines = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${lines.join("")}\n${movetexts[index % 200]}${Result}\n\n`;
}

const file = openSync(`${path}.partial`, "w");
let text = kind === "csv" ? ",WhiteScore,pair,wElo,bElo\n" : "";
for (let index = 0; index < games.size; index++) {
  text += (kind === "csv" ? row : game)(index);
  if (text.length < 1 << 20 && index < games.size - 1) continue;
  writeSync(file, text);
  text = "";
}
closeSync(file);
renameSync(`${path}.partial`, path);
