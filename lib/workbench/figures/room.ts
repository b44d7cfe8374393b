// The people themselves: a mark each, in a grid.
import type { Data } from "plotly.js-dist-min";
import { checkBetween, checkWhole } from "../../basics/errors";
import { groupBy } from "../../basics/lists";
import { checkOptions } from "../../basics/options";
import { formatCount } from "../../basics/words";
import { escapeText, type Figure, oneLine, type Row, titleWith, type Trace } from "./figure";
import { COLOURS } from "./theme";

const MOST_PEOPLE = 5000;

export interface RoomOptions {
  name: string;
  title: string;
  note?: string;
  /** People to put in a box, by their numbers, and the legend's words for them. */
  picked?: { people: number[]; label: string };
}

/** In the layout's `meta`. A mark's size is its area, as a share of the largest that fits a cell. */
export interface Seating {
  seats?: { columns: number; rows: number };
}

export function buildRoom(people: Row[], options: RoomOptions): Figure {
  checkOptions("room", options, { name: "text", title: "text", note: "text", picked: "an object" });
  checkWhole("The number of people in a room's figure", people.length, 1, MOST_PEOPLE);
  for (const { heard } of people)
    checkBetween("Each person's heard", heard as number, 0, Number.MAX_VALUE);
  const groups = groupBy(people, ({ group }) => String(group));
  const rows = Math.max(1, Math.round(Math.sqrt(people.length / 2.1)));
  const seats = new Map([...groups.values()].flat().map((person, seat) => [person, seat]));
  const columns = Math.ceil(people.length / rows);
  const most = people.reduce((sofar, { heard }) => Math.max(sofar, heard as number), 0);
  const marks = (members: Row[], name: string, marker: Trace["marker"]): Trace => ({
    type: "scatter",
    mode: "markers",
    name: escapeText(name),
    x: members.map((person) => Math.floor(seats.get(person)! / rows)),
    y: members.map((person) => seats.get(person)! % rows),
    text: members.map(({ person, heard }) =>
      escapeText(`Person ${person} heard ${+(heard as number).toPrecision(4)}`),
    ),
    hovertemplate: "%{text}<extra></extra>",
    marker: { sizemode: "area", opacity: 1, ...marker },
  });
  const data = [...groups].flatMap(([group, members], index) => {
    const color = COLOURS[index % COLOURS.length];
    const [some, none] = [true, false].map((did) =>
      members.filter(({ heard }) => Boolean(heard) === did),
    );
    const size = some.map(({ heard }) => (0.77 * (heard as number)) / most);
    return [
      marks(some, group, { color, size, line: { width: 0 } }),
      marks(none, `${group} who heard none`, {
        color,
        symbol: "line-ew-open",
        size: none.map(() => 0.04),
      }),
    ].filter((trace) => trace.x!.length);
  });
  const numbers = new Set(options.picked?.people);
  const picked = people.filter(({ person }) => numbers.has(person as number));
  if (picked.length)
    data.push({
      ...marks(picked, options.picked!.label, {
        color: "black",
        symbol: "square-open",
        size: picked.map(() => 0.87),
      }),
      hoverinfo: "skip",
      hovertemplate: undefined,
    });
  const scale = most
    ? `Its area shows the remarks heard, up to ${formatCount(+most.toPrecision(4))}.`
    : "";
  const [title, note] = [
    oneLine(options.title),
    oneLine(options.note, "Each mark is a person.", scale),
  ];
  return {
    name: options.name,
    description: `${title}. ${note}`,
    sample: `${formatCount(people.length)} people`,
    simulated: true,
    data: data as Data[],
    layout: {
      title: titleWith(title, note),
      meta: { seats: { columns, rows } } satisfies Seating,
      showlegend: true,
      legend: { itemsizing: "constant" },
      xaxis: { visible: false, fixedrange: true, range: [-0.5, columns - 0.5] },
      yaxis: { visible: false, fixedrange: true, range: [rows - 0.5, -0.5] },
    },
    table: people.map((person) => ({
      ...person,
      ...(options.picked && { picked: numbers.has(person.person as number) }),
    })),
  };
}
