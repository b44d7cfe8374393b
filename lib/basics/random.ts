import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import seedrandom from "seedrandom";
import { checkWhole, refuse } from "./errors";

export type Random = () => number;
export type Seed = number | string;

/** A stream of its own for each seed, replicate and purpose. Unhashed, similar seeds correlate. */
export function randomStream(seed: Seed, replicate: number, purpose: string): Random {
  if (typeof seed !== "string" && !Number.isFinite(seed)) refuse("seed", seed, "a number or text");
  checkWhole("replicate", replicate, 0);
  const key = JSON.stringify([String(seed), replicate, purpose]);
  return seedrandom.tychei(bytesToHex(sha256(key)));
}
