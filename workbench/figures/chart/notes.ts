// Words with an arrow at a point of a chart.
import type { Annotation } from "plotly.js-dist-min";
import { checkChoice, refuse } from "../../../lib/basics/errors";
import { checkOptions } from "../../../lib/basics/options";
import {
  coordinateOf,
  extentOf,
  isOutside,
  type Letter,
  LETTERS,
  positionOn,
  type Scales,
  wantedOn,
} from "./axes";
import type { Note } from "./chart-options";
import { escapeText, oneLine, suffixOf, textOf } from "../figure";
import type { Values } from "./marks";

type Point = Record<Letter, number>;

/** A panel's heading and axes, and the values of its marks. */
export interface Noted {
  heading: string;
  scales: Scales;
  marks: Values[];
}

/** A line is short enough for half of a narrow panel. */
const LINE = /\S.{0,15}(?=\s|$)|\S+/gu;
/** How far the words are from their point, across and up, in pixels. */
const REACH = 24;
/** The four sides that words can take, and roughly how far off their middle is, in plot sizes. */
const SIDES = [1, -1].flatMap((y) => [1, -1].map((x) => ({ x, y })));
const AWAY = { x: 0.18, y: 0.15 };

/** Gives a function that says where a point lies, from 0 to 1 across and up its panel. */
function sharesIn({ scales, marks }: Noted): (point: Values) => Point {
  const [across, up] = LETTERS.map((letter) => {
    const scale = scales[letter];
    const [from, to] =
      scale.range ?? extentOf(marks.map((mark) => positionOn(scale, mark[letter])));
    return (value: unknown): number => {
      const share = from === to ? 0.5 : (positionOn(scale, value) - from) / (to - from);
      // Labels of text run downwards.
      return letter === "y" && scale.kind === "text" ? 1 - share : share;
    };
  });
  return ({ x, y }) => ({ x: across(x), y: up(y) });
}

/** The side of a point that is inside the plot and furthest from all that is `taken`. */
function freeSide(point: Point, taken: Point[]): { side: Point; middle: Point } {
  const choices = SIDES.map((side) => {
    const middle = { x: point.x + side.x * AWAY.x, y: point.y + side.y * AWAY.y };
    const [nearest] = extentOf(taken.map(({ x, y }) => Math.hypot(x - middle.x, y - middle.y)));
    // Plotly stretches an axis to hold words that spill over, and they may be half a panel wide.
    const farEnd = point.x + side.x / 2;
    const spill = Math.max(0, Math.abs(farEnd - 0.5) - 0.5, Math.abs(middle.y - 0.5) - 0.5);
    return { side, middle, room: Math.min(1, nearest) - 10 * spill };
  });
  return choices.reduce((best, choice) => (choice.room > best.room ? choice : best));
}

/** The panel that a note names; or else the first with a mark at its point, or the very first. */
function panelOf(note: Note, panels: Noted[]): number {
  const headings = panels.map(({ heading }) => heading);
  if (note.panel !== undefined)
    return headings.indexOf(checkChoice("A note's panel", textOf(note.panel), headings));
  const hasMark = ({ scales, marks }: Noted): boolean =>
    marks.some((mark) =>
      LETTERS.every((at) => positionOn(scales[at], mark[at]) === positionOn(scales[at], note[at])),
    );
  return Math.max(0, panels.findIndex(hasMark));
}

export function arrowsFor(notes: readonly Note[], panels: Noted[]): Partial<Annotation>[] {
  const taken: Point[][] = [];
  return notes.map((note) => {
    checkOptions("A note", note, { x: "any", y: "any", text: "text", panel: "any" });
    if (!note.text?.trim()) refuse("A note's text", note.text, "some words");
    const panel = panelOf(note, panels);
    const { scales, marks } = panels[panel];
    const [x, y] = LETTERS.map((letter) => {
      const name = `${letter}, in the note "${note.text}",`;
      const position = positionOn(scales[letter], note[letter]);
      if (Number.isNaN(position)) refuse(name, note[letter], wantedOn(scales[letter]));
      if (isOutside(scales[letter], position)) refuse(name, note[letter], `within ${letter}Range`);
      return coordinateOf(scales[letter], position);
    });
    const sharesOf = sharesIn(panels[panel]);
    taken[panel] ??= marks.map(sharesOf);
    const { side, middle } = freeSide(sharesOf(note), taken[panel]);
    taken[panel].push(middle);
    return {
      x,
      y,
      xref: `x${scales.x === panels[0].scales.x ? "" : suffixOf(panel)}`,
      yref: `y${suffixOf(panel)}`,
      text: oneLine(note.text).match(LINE)!.map(escapeText).join("<br>"),
      showarrow: true,
      ax: side.x * REACH,
      ay: -side.y * REACH,
      xanchor: side.x > 0 ? "left" : "right",
      align: "left",
      arrowhead: 2,
      arrowwidth: 1,
      arrowcolor: "black",
      standoff: 4,
      bgcolor: "rgba(255, 255, 255, 0.8)",
    } as Partial<Annotation>;
  });
}
