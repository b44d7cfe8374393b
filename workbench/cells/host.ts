// All that cells need from the place where they run: where output goes, and where files come from.
import type * as Danfo from "../danfojs";
import { type Listener, onCheckpoint, onProgress } from "../../lib/basics/progress";
import type { Sample } from "../../lib/chess/games";
import type { Figure } from "../figures/figure";
import type { Plot } from "../figures/fit";
import type { SizeOptions } from "../figures/sizes";
import type { Printed } from "../manuscript/printed";
import type { ReadOptions } from "../read/chess/games";
import type { Ratings, RatingsOptions } from "../read/chess/ratings";
import type { Report } from "../read/chess/report";
import type { Rooms, RoomsOptions } from "../read/rooms/rooms";

export const PLOTLY_TYPE = "application/vnd.plotly.v1+json";

/** One result in several forms, as Jupyter has it. Notebook files may split a text into lines. */
export interface Display {
  data: { [PLOTLY_TYPE]?: Plot } & {
    [Type in "text/plain" | "text/html" | "text/markdown" | "image/png"]?: string | string[];
  };
  metadata: {
    "image/png"?: { width: number; alt: string };
    outnumbered?: {
      /** A figure's name, and its layouts for a narrow screen and for the index. */
      figure?: string;
      phoneLayout?: Plot["layout"];
      smallLayout?: Plot["layout"];
      /** In a notice from `save`: the paths under out/. */
      saved?: string[];
      progress?: true;
      /** In the note with which `needs` ends a notebook. */
      end?: true;
    };
  };
}

export type Paths = string | string[];

/** Tells a reader's own path from that of a shipped file, and from an empty one. */
export const isOwnPath = (path: string): boolean => !/^(outnumbered:|$)/.test(path);
export type LoadOptions = Pick<
  ReadOptions,
  "columns" | "codes" | "encoding" | "classicalOnly" | "keep"
> & {
  /**
   * One or more player lists, for games that carry ids but no sexes.
   * @defaultValue none
   */
  players?: Paths;
  /**
   * Files that other loads read with the same `columns` and `codes`. A setting that fits only those
   * is no error here.
   * @defaultValue none
   */
  sharedWith?: Paths;
};

/** By path under out/, with a star for the names of the notebook and of what is saved. */
export type Texts = Record<string, string>;

export interface Host {
  version: string;
  display(output: Display): void;
  progress: Listener;
  /** Throws if the running cell has been stopped. */
  checkStop?(): void;
  /** A PNG in base64, for viewers that cannot run Plotly. */
  preview?(figure: Figure, size: SizeOptions): Promise<string | undefined>;
  /** With `table`, a host that can also writes it for Word. The `origin` goes into its record. */
  saveTexts(name: string, texts: Texts, table?: Printed, origin?: string[]): void;
  saveFigure(name: string, texts: Texts, figure: Figure, size: SizeOptions): Promise<void>;
  readGames(games: Paths, options: LoadOptions): Promise<{ sample: Sample; report: Report }>;
  readRatings(paths: Paths, options: RatingsOptions): Promise<Ratings>;
  readRooms(lists: Paths, rosters: Paths, options: RoomsOptions): Promise<Rooms>;
  /** A file in the package's data folder. */
  readShipped(name: string): Promise<string>;
  danfo(): typeof Danfo;
}

export let host: Host;

export function useHost(own: Host): void {
  host = own;
  onProgress(own.progress);
  onCheckpoint(own.checkStop);
}
