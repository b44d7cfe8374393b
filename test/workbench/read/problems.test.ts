// What a reader's error is about, as fields. The expected values are read off each test's own files.
import { expect, test } from "vitest";
import { readGames } from "../../../workbench/read/chess/games";
import { addTo, withFlags } from "../../../workbench/read/formats/settings";
import { readRooms } from "../../../workbench/read/rooms/rooms";
import { file } from "../../helpers";

const problemOf = (reading) =>
  reading.then(
    () => "no error",
    ({ problem }) => problem,
  );
const which = (role, headers) => [
  {
    asks: `Which column holds ${role}?`,
    answers: headers.map((means) => ({ means, option: "columns", settings: [`${role}=${means}`] })),
  },
];

const GAMES = "score,wElo,bElo\n1,2100,2000\n";

test("a table of games names its first missing role, and the headers under its title", async () => {
  const path = file("Spring league\nPoints;wElo;Other\n1;2100;2000\n");
  const headers = ["Points", "wElo", "Other"];
  expect(await problemOf(readGames([file(GAMES), path]))).toEqual({
    path,
    questions: which("score", headers),
  });
  expect(await problemOf(readGames([path], { columns: { score: "Points" } }))).toEqual({
    path,
    questions: which("blackRating", headers),
  });
});

test("a bad value names its file alone, and a bad option names none", async () => {
  const path = file(`${GAMES}won,2100,2000\n`);
  expect(await problemOf(readGames([path]))).toEqual({ path });
  expect(await problemOf(readGames([path], { encoding: "nonsense" }))).toBeUndefined();
  expect(await problemOf(readGames([path], { columns: { points: "score" } }))).toBeUndefined();
});

test("a player list names its missing role too", async () => {
  const path = file("fideId,Kind\n1,F\n");
  expect(await problemOf(readGames([file(GAMES)], { players: [path] }))).toEqual({
    path,
    questions: which("sex", ["fideId", "Kind"]),
  });
});

test("a roster and an attendance list are told apart", async () => {
  const roster = file("person,Kind\na,men\nb,women\n");
  const list = file("meeting,Who\n1,a\n1,b\n");
  expect(await problemOf(readRooms([list], [roster]))).toEqual({
    path: roster,
    questions: which("group", ["person", "Kind"]),
  });
  expect(await problemOf(readRooms([list], [roster], { columns: { group: "Kind" } }))).toEqual({
    path: list,
    questions: which("person", ["meeting", "Who"]),
  });
});

test("faults that show only after the reading name the file too", async () => {
  const path = file("meeting,person,group,attended\n1,a,men,no\n1,b,women,no\n");
  expect(await problemOf(readRooms([path], []))).toEqual({ path });
});

test("a remedy becomes flags, whatever its headers hold", () => {
  const remedy = addTo("columns", 'score=a", "b', "date=When");
  expect(withFlags(`${remedy}, or ${addTo("codes", "score:w=1")}.`)).toBe(
    'add --column "score=a\\", \\"b" --column "date=When", or add --code "score:w=1".',
  );
});
