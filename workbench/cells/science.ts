// The science as cells get it, where a DataFrame serves for rows and a Series for a list,
// and a result remembers where it came from.
/* eslint-disable @typescript-eslint/no-namespace -- Only a namespace can hold `chess.Sample`. */
import * as chessLib from "../../lib/chess";
import * as petrieLib from "../../lib/petrie";
import { CHESS } from "./origins/games";
import { PETRIE } from "./origins/models";
import { forCells } from "./plain";

/** The analysis of chess games. */
export const chess: typeof chessLib = forCells(chessLib, CHESS);
export declare namespace chess {
  type CountRow = chessLib.CountRow;
  type Game = chessLib.Game;
  type Sample = chessLib.Sample;
}

/** The simulation of remarks in meetings. */
export const petrie: typeof petrieLib = forCells(petrieLib, PETRIE);
export declare namespace petrie {
  type AttendanceModel = petrieLib.AttendanceModel;
  type Changes = petrieLib.Changes;
  type MeetingModel = petrieLib.MeetingModel;
  type Member = petrieLib.Member;
  type Model = petrieLib.Model;
  type Rule = petrieLib.Rule;
  type TeamsModel = petrieLib.TeamsModel;
}
