// The people themselves: a mark each, in a grid.
import type { Data } from "plotly.js-dist-min";
import { checkBetween, checkWhole } from "../../lib/basics/errors";
import { groupBy } from "../../lib/basics/lists";
import { checkOptions } from "../../lib/basics/options";
import { formatCount } from "../../lib/basics/words";
import { escapeText, type Figure, oneLine, type Row, titleWith, type Trace } from "./figure";
import type { Seating } from "./meta";
import { COLOURS } from "./theme";

const MOST_PEOPLE = 5000;

export interface RoomOptions {
  /** Names its files. */
  name: string;
  /** Plain text, above the figure. */
  title: string;
  /**
   * Under the title.
   * @defaultValue none
   */
  note?: string;
  /**
   * `{ people, label }` boxes the people with these numbers, and gives the legend's words for them.
   * @defaultValue none
   */
  picked?: { people: number[]; label: string };
  /**
   * What people hear, as its note calls it.
   * @defaultValue "remarks"
   */
  remarks?: string;
  /**
   * A colour for each group, in the order in which the groups first appear.
   * @defaultValue those of the charts
   */
  colours?: string[];
  /**
   * Other words for its small mark, or false for none.
   * @defaultValue marked
   */
  simulated?: Figure["simulated"];
}

const MOST_LETTERS = 20;

interface Plan {
  places: Map<Row, { x: number; y: number }>;
  columns: number;
  rows: number;
  /** Each team's name, and the height of its middle. */
  teams: [string, number][];
}

function inOneBlock(people: Row[]): Plan {
  const rows = Math.max(1, Math.round(Math.sqrt(people.length / 2.1)));
  const places = new Map(
    people.map((person, seat) => [person, { x: Math.floor(seat / rows), y: seat % rows }]),
  );
  return { places, columns: Math.ceil(people.length / rows), rows, teams: [] };
}

/** A block of rows for each team, with half a row between blocks. */
function byTeam(seated: Row[], people: Row[]): Plan {
  const members = groupBy(seated, teamOf);
  const largest = Math.max(...[...members.values()].map(({ length }) => length));
  const columns = Math.min(largest, Math.max(30, Math.ceil(Math.sqrt(3 * people.length))));
  const plan: Plan = { places: new Map(), columns, rows: -0.5, teams: [] };
  for (const team of new Set(people.map(teamOf))) {
    const own = members.get(team)!;
    const top = plan.rows + 0.5;
    own.forEach((person, seat) =>
      plan.places.set(person, { x: seat % columns, y: top + Math.floor(seat / columns) }),
    );
    plan.rows = top + Math.ceil(own.length / columns);
    const name =
      team.length > MOST_LETTERS ? `${team.slice(0, MOST_LETTERS - 1)}…` : team || "No team";
    plan.teams.push([name, (top + plan.rows - 1) / 2]);
  }
  return plan;
}

const teamOf = ({ team }: Row): string => (Number.isNaN(team) ? "" : String(team ?? ""));

export function buildRoom(people: Row[], options: RoomOptions): Figure {
  checkOptions("room", options, {
    name: "text",
    title: "text",
    note: "text",
    picked: "an object",
    remarks: "text",
    colours: "a list",
    simulated: "any",
  });
  if (options.picked) checkOptions("picked", options.picked, { people: "a list", label: "text" });
  checkWhole("The number of people in a room's figure", people.length, 1, MOST_PEOPLE);
  for (const { heard } of people)
    checkBetween("Each person's heard", heard as number, 0, Number.MAX_VALUE);
  const groups = groupBy(people, ({ group }) => String(group));
  const seated = [...groups.values()].flat();
  const { places, columns, rows, teams } = people.some(teamOf)
    ? byTeam(seated, people)
    : inOneBlock(seated);
  const most = people.reduce((sofar, { heard }) => Math.max(sofar, heard as number), 0);
  const marks = (members: Row[], name: string, marker: Trace["marker"]): Trace => ({
    type: "scatter",
    mode: "markers",
    name: escapeText(name),
    x: members.map((person) => places.get(person)!.x),
    y: members.map((person) => places.get(person)!.y),
    text: members.map(({ person, label, heard }) =>
      escapeText(`${label || `Person ${person}`} heard ${+(heard as number).toPrecision(4)}`),
    ),
    hovertemplate: "%{text}<extra></extra>",
    marker: { sizemode: "area", opacity: 1, ...marker },
  });
  const data = [...groups].flatMap(([group, members], index) => {
    const color = options.colours?.[index] ?? COLOURS[index % COLOURS.length];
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
    ? `Its area shows the ${options.remarks ?? "remarks"} heard, up to ${formatCount(+most.toPrecision(4))}.`
    : "";
  const title = oneLine(options.title);
  const note = oneLine(options.note, "Each mark is a person.", scale);
  return {
    name: options.name,
    description: `${title}. ${note}`,
    sample: `${formatCount(people.length)} people`,
    simulated: options.simulated ?? true,
    data: data as Data[],
    layout: {
      title: titleWith(title, note),
      meta: {
        seats: { columns, rows, letters: Math.max(0, ...teams.map(([name]) => name.length)) },
      } satisfies Seating,
      showlegend: true,
      legend: { itemsizing: "constant" },
      xaxis: { visible: false, fixedrange: true, range: [-0.5, columns - 0.5] },
      yaxis: {
        visible: teams.length > 0,
        fixedrange: true,
        range: [rows - 0.5, -0.5],
        ...(teams.length > 0 && {
          ticktext: teams.map(([name]) => escapeText(name)),
          tickvals: teams.map(([, middle]) => middle),
          ticks: "",
          showline: false,
          showgrid: false,
          zeroline: false,
        }),
      },
    },
    table: people.map((person) => ({
      ...person,
      ...(options.picked && { picked: numbers.has(person.person as number) }),
    })),
  };
}
