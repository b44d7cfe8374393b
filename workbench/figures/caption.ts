// What a figure says of itself in words.
import type { Figure } from "./figure";
import type { Gridded } from "./meta";

const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

const plain = (markup: string): string =>
  markup
    .replaceAll("<br>", " ")
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]);

export const sentence = (text = ""): string => (/^$|[.?!]$/.test(text) ? text : `${text}.`);

/** From the layout, which the author may have edited: the first line is the title. */
export function titleAndNote({ layout }: Figure): { title: string; note: string } {
  const own: { text?: string } | string = layout?.title ?? "";
  const [title, ...note] = (typeof own === "string" ? own : (own.text ?? ""))
    .split("<br>")
    .map(plain);
  return { title, note: note.join(" ") };
}

/** The small mark that a figure of simulated data keeps in every form; empty for real data. */
export function markOf(figure: Figure): string {
  const { title, note } = titleAndNote(figure);
  const { simulated = /\b(simulated|made-up)\b/i.test(`${title} ${note}`) } = figure;
  return simulated === true ? "Simulated data" : simulated || "";
}

export const sampleOf = ({ sample }: Figure): string => sample?.trim() ?? "";

export function captionOf(figure: Figure): string {
  const { title, note } = titleAndNote(figure);
  const { panels = [] } = (figure.layout?.meta ?? {}) as Gridded;
  const parts = panels.map(({ letter, title }) => `(${letter}) ${title}`.trim());
  return [title, ...parts, note, sampleOf(figure) && `Sample: ${sampleOf(figure)}`]
    .filter(Boolean)
    .map(sentence)
    .join(" ");
}
