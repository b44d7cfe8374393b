// Writes the made-up files beside it: two seasons of an imaginary club in which sex has no effect.
import { writeFileSync } from "node:fs";
import seedrandom from "seedrandom";

const random = seedrandom("made-up");
const write = (name, lines) =>
  writeFileSync(new URL(name, import.meta.url), `${lines.join("\n")}\n`);

const players = Array.from({ length: 42 }, (_, index) => ({
  id: index + 1,
  name: `Player ${index + 1}`,
  sex: index % 3 === 1 ? "F" : "M",
  born: 1960 + Math.floor(50 * random()),
  // Two clumps and a middle, so that even the outermost bins have games.
  rating: [1500, 1830, 2160][Math.floor(index / 14)] + Math.round(90 * random() - 45),
}));

function season() {
  const games = players.flatMap((first, index) =>
    players.slice(0, index).map((second) => [first, second]),
  );
  return games.map((pair) => {
    const [white, black] = random() < 0.5 ? pair : pair.reverse();
    const expected = 1 / (1 + 10 ** (-(white.rating - black.rating + 29) / 513));
    const luck = random();
    const halfDraws = 0.6 * expected * (1 - expected);
    return { white, black, halves: (luck < expected - halfDraws) + (luck < expected + halfDraws) };
  });
}

write("made-up-players.csv", [
  "fideId,name,sex,birthYear",
  ...players.map(({ id, name, sex, born }) => [id, name, sex, born].join()),
]);

const pgn = season().map(({ white, black, halves }, index) => {
  const Result = index % 200 === 99 ? "*" : ["0-1", "1/2-1/2", "1-0"][halves];
  const tags = {
    Event: "Made-up games",
    Date: "2022.??.??",
    White: white.name,
    Black: black.name,
    Result,
  };
  const extra = {
    WhiteElo: white.rating,
    BlackElo: black.rating,
    WhiteFideId: white.id,
    BlackFideId: black.id,
  };
  const lines = Object.entries({ ...tags, ...extra }).map(
    ([name, value]) => `[${name} "${value}"]`,
  );
  return `${lines.join("\n")}\n\n${Result}\n`;
});
write("made-up-games.pgn", [...pgn, pgn[0]]);

write("made-up-spreadsheet.csv", [
  "Made-up games: no real player took part;;;;;;",
  ";;;;;;",
  "White;Black;White rating;Black rating;White sex;Black sex;Points",
  ...season().map(({ white, black, halves }, index) => {
    const sexes = [white, black].map(({ sex }) => (sex === "F" ? "w" : "m"));
    const rating = index % 150 === 75 ? "" : white.rating;
    return [white.name, black.name, rating, black.rating, ...sexes, ["0", "0,5", "1"][halves]].join(
      ";",
    );
  }),
]);

write("made-up-ratings.csv", [
  "name,sex,rating,birthYear,active,federation",
  ...Array.from({ length: 400 }, (_, index) => {
    const rating = Math.round(1200 + 400 * (random() + random() + random()));
    const born = 1950 + Math.floor(60 * random());
    const active = random() < 0.8 ? "yes" : "no";
    const federation = index % 2 ? "EAST" : "WEST";
    return [`Player ${index + 1}`, index % 5 ? "M" : "F", rating, born, active, federation].join();
  }),
]);
