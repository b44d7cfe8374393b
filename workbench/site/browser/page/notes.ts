// Finds the warnings and the early end among a page's results, and links to them.
import { all, make } from "./dom";

/** Opens every fold that an element lies in. */
export function unfold(element: Element | null): void {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement!.closest("details"))
    fold.open = true;
}

function linkTo(target: HTMLElement, words: string, id: string): HTMLAnchorElement {
  target.id = `run:${id}`;
  return make("a", { href: `#${target.id}` }, words);
}

/** Warnings that follow each other share a block. */
const warningsIn = (block: HTMLElement): number =>
  block.textContent!.match(/^Warning: /gm)?.length ?? 1;

function aboutWarnings(): (Node | string)[] {
  const blocks = all(".cell .outputs > .stderr");
  const count = blocks.reduce((sum, block) => sum + warningsIn(block), 0);
  if (!count) return [];
  const words = `${count} ${count === 1 ? "warning" : "warnings"}`;
  const links = blocks.map((block, place) => linkTo(block, words, `warning-${place + 1}`));
  if (links.length === 1) return [" ", links[0], "."];
  const next = make("a", { href: links[1].hash }, "next");
  next.onclick = () => {
    const place = links.findIndex(({ hash }) => hash === location.hash);
    next.href = links[(place + 1) % links.length].hash;
  };
  return [" ", links[0], " (", next, ")."];
}

export const endNote = (): HTMLElement | undefined => all(".cell.end .outputs > .reading").at(-1);

function aboutEnd(): (Node | string)[] {
  const note = endNote();
  return note ? [" ", linkTo(note, "The notebook ended early", "end"), "."] : [];
}

/** Gives sentences with links, or nothing if the results need none. */
export const notesOnResults = (): (Node | string)[] => [...aboutEnd(), ...aboutWarnings()];
