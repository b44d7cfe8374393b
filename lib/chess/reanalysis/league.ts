// A made-up league, in which ratings are earned by Elo's rule in the very games that are studied.
import { checkBetween, checkWhole } from "../../basics/errors";
import { checkOptions } from "../../basics/options";
import { normal, type Random, randomStream, type Seed } from "../../basics/random";
import { logistic } from "../../basics/statistics";
import { checkpoint } from "../../basics/progress";
import { type Games, HIGHEST_RATING, LOWEST_RATING, packOutcome, pairOfSexes } from "../games";

/** These options give a league its size and its dials. */
export interface LeagueOptions {
  /** A number or a text. The same seed gives the same result. */
  seed: Seed;
  /**
   * How many play, of whom 14% are women.
   * @defaultValue 10,000
   */
  players?: number;
  /**
   * For how many years, of 30 rounds each.
   * @defaultValue 12
   */
  years?: number;
  /**
   * Rating points of strength that a woman loses whenever she faces a man.
   * @defaultValue 0
   */
  handicap?: number;
  /**
   * Rating points a year by which women improve less than men.
   * @defaultValue 0
   */
  slower?: number;
  /**
   * Rating points by which women's mean strength is lower than men's.
   * @defaultValue 0
   */
  gap?: number;
  /**
   * Elo's K, the most that one game can move a rating. A larger one is noisier.
   * @defaultValue 20
   */
  k?: number;
}

/** A league's games come with the truth that its ratings hide. */
export interface League extends Games {
  /** How far women's ratings lie above their strengths, relative to men's, as each year ends. */
  overrated: number[];
}

const SHARE_OF_WOMEN = 0.14;
const STRENGTH = { mean: 2000, sd: 200 };
const ROUNDS = 30;
/** In each round, a woman plays among women with this chance. */
const AMONG_WOMEN = 0.6;
const MOST_GAMES = 20_000_000;

/** Gives Elo's expected score for a player who leads by this many points. */
const expectedScore = (lead: number): number => logistic((Math.LN10 * lead) / 400);

/** Puts the players in random order, in place, by the method of Fisher and Yates. */
function shuffle(players: Uint32Array, random: Random): void {
  for (let last = players.length - 1; last > 0; last--) {
    const other = Math.floor((last + 1) * random());
    const player = players[last];
    players[last] = players[other];
    players[other] = player;
  }
}

/**
 * Seats everyone for a round: seat 0 plays seat 1, and so on. The women's section comes first, and
 * an odd woman out of it joins the open one. The women are the players numbered below `women`.
 */
function seatPlayers(seats: Uint32Array, women: number, random: Random): void {
  let inSection = 0;
  let openFrom = seats.length;
  for (let player = 0; player < seats.length; player++) {
    if (player < women && random() < AMONG_WOMEN) seats[inSection++] = player;
    else seats[--openFrom] = player;
  }
  shuffle(seats.subarray(0, inSection), random);
  shuffle(seats.subarray(inSection - (inSection % 2)), random);
}

/** Gives the mean of rating minus strength for women, less the same for men. */
function overrating(ratings: Float64Array, strengths: Float64Array, women: number): number {
  const errors = ratings.map((rating, player) => rating - strengths[player]);
  const mean = (some: Float64Array): number => some.reduce((sum, each) => sum + each) / some.length;
  return mean(errors.subarray(0, women)) - mean(errors.subarray(women));
}

/**
 * Gives the games of a simulated league, with ids and years. True strengths are normal, with
 * women's mean lower by `gap`, and ratings start at the strengths. Then, in each round:
 *
 * 1. Pair the players at random, with some of the women in a section of their own.
 * 2. Draw each winner from the two *strengths*, less her `handicap` if a woman faces a man.
 * 3. Move both *ratings* by Elo's rule: `k` times the score, minus the score that the ratings expect.
 *
 * Round by round, every woman's strength falls behind the men's, by `slower` points a year.
 * @example chess.womansView(chess.simulateLeague({ seed: 1, years: 2, handicap: 25 }));
 */
export function simulateLeague(options: LeagueOptions): League {
  checkOptions("chess.simulateLeague", options, {
    seed: "any",
    players: "a number",
    years: "a number",
    handicap: "a number",
    slower: "a number",
    gap: "a number",
    k: "a number",
  });
  const { seed, players = 10_000, years = 12, handicap = 0, slower = 0, gap = 0, k = 20 } = options;
  checkWhole("years", years, 1, 50);
  checkWhole("players", players, 20, Math.floor((2 * MOST_GAMES) / (ROUNDS * years)));
  checkBetween("handicap", handicap, -400, 400);
  checkBetween("slower", slower, -20, 20);
  checkBetween("gap", gap, -600, 600);
  checkBetween("k", k, 0, 100);
  const random = randomStream(seed, 0, "league");
  const women = Math.round(SHARE_OF_WOMEN * players);
  const strengths = new Float64Array(players).map(
    (_, player) => STRENGTH.mean + STRENGTH.sd * normal(random) - (player < women ? gap : 0),
  );
  const ratings = strengths.slice();
  const published = (player: number): number =>
    Math.min(HIGHEST_RATING, Math.max(LOWEST_RATING, Math.floor(ratings[player] + 0.5)));
  const seats = new Uint32Array(players);
  const size = years * ROUNDS * Math.floor(players / 2);
  const league = {
    size,
    whiteRating: new Uint16Array(size),
    blackRating: new Uint16Array(size),
    outcome: new Uint8Array(size),
    ids: { white: new Uint32Array(size), black: new Uint32Array(size) },
    years: new Uint16Array(size),
    overrated: [] as number[],
  };
  let game = 0;

  function play(white: number, black: number, year: number): void {
    const whiteWoman = Number(white < women);
    const blackWoman = Number(black < women);
    const lead = strengths[white] - strengths[black] - handicap * (whiteWoman - blackWoman);
    const score = Number(random() < expectedScore(lead));
    league.whiteRating[game] = published(white);
    league.blackRating[game] = published(black);
    league.outcome[game] = packOutcome(pairOfSexes(whiteWoman, blackWoman), 2 * score);
    // Ids count from 1.
    league.ids.white[game] = white + 1;
    league.ids.black[game] = black + 1;
    league.years[game] = year;
    game++;
    const gain = k * (score - expectedScore(ratings[white] - ratings[black]));
    ratings[white] += gain;
    ratings[black] -= gain;
  }

  for (let year = 1; year <= years; year++) {
    for (let round = 0; round < ROUNDS; round++) {
      checkpoint();
      seatPlayers(seats, women, random);
      for (let seat = 1; seat < players; seat += 2) play(seats[seat - 1], seats[seat], year);
      for (let woman = 0; woman < women; woman++) strengths[woman] -= slower / ROUNDS;
    }
    league.overrated.push(overrating(ratings, strengths, women));
  }
  return league;
}
