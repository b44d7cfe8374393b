// Writes the made-up files beside it: imaginary games, in which sex has no effect, and an office.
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

/** Plays a game, and gives White's score in half points. */
function halvesOf(white, black) {
  const expected = 1 / (1 + 10 ** (-(white.rating - black.rating + 29) / 513));
  const luck = random();
  const halfDraws = 0.6 * expected * (1 - expected);
  return (luck < expected - halfDraws) + (luck < expected + halfDraws);
}

function season() {
  const games = players.flatMap((first, index) =>
    players.slice(0, index).map((second) => [first, second]),
  );
  return games.map((pair) => {
    const [white, black] = random() < 0.5 ? pair : pair.reverse();
    return { white, black, halves: halvesOf(white, black) };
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

const shuffled = (items) =>
  items
    .map((item) => ({ item, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);

// A league with enough players for intervals, and every column that a notebook can use.
const league = Array.from({ length: 900 }, (_, index) => ({
  id: index + 1,
  sex: index % 3 ? "M" : "F",
  // Two narrow bands of age, so that few games lack others to be matched with.
  born: (index % 4 ? 1985 : 2008) + Math.floor(2 * random()),
  rating: Math.round(1600 + 250 * (random() + random())),
}));
const ofSex = (wanted, count) =>
  shuffled(league.filter(({ sex }) => sex === wanted)).slice(0, count);

function tournament(index) {
  const women = [1, 2, 4, 8, 12][index % 5];
  const entrants = [...ofSex("F", women), ...ofSex("M", 24 - women)];
  const month = `${2021 + Math.floor(index / 10)}-${String((index % 10) + 1).padStart(2, "0")}`;
  return [11, 12, 13, 14, 15].flatMap((day) => {
    const seats = shuffled(entrants);
    return seats.slice(0, 12).map((white, board) => {
      const black = seats[12 + board];
      const both = ["id", "sex", "born", "rating"].flatMap((field) => [white[field], black[field]]);
      return [
        `Made-up ${index + 1}`,
        `${month}-${day}`,
        ...both,
        halvesOf(white, black) / 2,
      ].join();
    });
  });
}
write("made-up-table.csv", [
  "event,date,whiteId,blackId,whiteSex,blackSex,whiteBirthYear,blackBirthYear,whiteRating,blackRating,whiteScore",
  ...Array.from({ length: 30 }, (_, index) => tournament(index)).flat(),
]);

// An office of three teams, whose meetings are filled at random.
const staff = Array.from({ length: 24 }, (_, index) => ({
  person: `Person ${index + 1}`,
  group: index % 4 ? "men" : "women",
  team: `Team ${(index % 3) + 1}`,
}));
write("made-up-roster.csv", [
  "person,group,team",
  ...staff.map(({ person, group, team }) => [person, group, team].join()),
]);
write("made-up-attendance.csv", [
  "meeting,person,group",
  ...Array.from({ length: 30 }, (_, index) =>
    shuffled(staff)
      .slice(0, 2 + (index % 5))
      .map(({ person, group }) => [`Meeting ${index + 1}`, person, group].join()),
  ).flat(),
]);
