import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import seedrandom from "seedrandom";
import { checkWhole, refuse } from "./errors";

/** Gives the next random number, from 0 up to but not including 1. */
export type Random = () => number;
/** Fixes the random numbers: the same seed gives the same results. */
export type Seed = number | string;

/**
 * Gives a separate stream of random numbers for each seed, replicate and purpose. The three are
 * hashed, because similar seeds would otherwise give correlated streams.
 * @example
 * const random = randomStream(2013, 0, "meetings");
 * const isHeads = random() < 0.5;
 */
export function randomStream(seed: Seed, replicate: number, purpose: string): Random {
  if (typeof seed !== "string" && !Number.isFinite(seed)) refuse("seed", seed, "a number or text");
  checkWhole("replicate", replicate, 0);
  const key = JSON.stringify([String(seed), replicate, purpose]);
  return seedrandom.tychei(bytesToHex(sha256(key)));
}

/** Gives the item that a random `draw` from 0 to 1 falls on, so that each is equally likely. */
export const pick = (list: number[], draw: number): number => list[Math.floor(draw * list.length)];

/** Draws from the standard normal distribution, by the method of Box and Muller. */
export const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
