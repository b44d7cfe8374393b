// node data/count-fide.mjs december-2019.csv.gz > data/fide-2019.csv
import { readRatings } from "../dist/workbench/read/chess/ratings.js";

const LAST_ADULTS = 1999;
const FEWEST_WOMEN = 50;

const { players } = await readRatings([process.argv[2]]);
const adults = players.filter(({ active, birthYear }) => active && birthYear <= LAST_ADULTS);
const selections = { "all players": players, "active adults": adults };
for (const code of [...new Set(adults.map(({ federation }) => federation))].sort()) {
  const own = adults.filter(({ federation }) => federation === code);
  if (own.filter(({ women }) => women).length >= FEWEST_WOMEN) selections[code] = own;
}
selections["all of IND"] = players.filter(({ federation }) => federation === "IND");

console.log("selection,rating,men,women");
for (const [selection, members] of Object.entries(selections)) {
  const counts = new Map();
  for (const { rating, men, women } of members) {
    const [menBefore, womenBefore] = counts.get(rating) ?? [0, 0];
    counts.set(rating, [menBefore + men, womenBefore + women]);
  }
  for (const [rating, bySex] of [...counts].sort(([a], [b]) => b - a))
    console.log([selection, rating, ...bySex].join());
}
