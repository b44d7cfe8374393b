// The outputs of one code cell in a live page.
import { endsNotebook, type Output } from "../../../kernel/messages";
import { escape, outputsHtml } from "../../outputs";
import type { Saved } from "../protocol";
import { all, make } from "./dom";
import { offer } from "./downloads";
import { drawFigures } from "./figures";
import { markScrolling } from "./reading";

/** The id of the error that ended the run. */
export const FAILURE = "run:failure";

const htmlOf = (outputs: Output[]): string =>
  outputsHtml(outputs, {
    linkTo: (path, words) =>
      `<button type="button" data-path="${escape(path)}">${escape(words)}</button>`,
  });

/** Makes one line of links work, and says where its other formats come from. */
function offerFiles(line: HTMLElement, saved: Record<string, Saved>): void {
  const links = all("[data-path]", line);
  const files = saved[links[0].dataset.path!];
  for (const link of links) link.onclick = () => offer(link.dataset.path!, files);
  const hasLatex = links.some(({ dataset }) => dataset.path!.endsWith(".tex"));
  if (!files.plot && !hasLatex) return;
  const command = make("code", {}, "outnumbered run");
  line.append(make("small", {}, "PDF and Word files need ", command, ": see the panel's command."));
}

export class Cell {
  /** A summary is shown twice. */
  private readonly places: HTMLElement[];
  private readonly storedHtml: string[];
  private readonly storedEnds: boolean;
  private isStored = true;

  constructor(private readonly element: HTMLElement) {
    const summary = all(".summary > .outputs")[all('.cell[data-tags~="summary"]').indexOf(element)];
    this.places = [...all(".outputs", element), ...(summary ? [summary] : [])];
    this.storedHtml = this.places.map(({ innerHTML }) => innerHTML);
    this.storedEnds = element.classList.contains("end");
  }

  markStale(isStale = true): void {
    this.element.querySelector(":scope > .failure")?.remove();
    for (const place of this.places) place.classList.toggle("stale", isStale);
  }

  showStored(): void {
    this.markStale(false);
    this.element.classList.toggle("end", this.storedEnds);
    if (!this.isStored) this.fill(this.storedHtml);
    this.isStored = true;
  }

  show(outputs: Output[], saved: Record<string, Saved>): void {
    const html = htmlOf(outputs);
    this.markStale(false);
    this.element.classList.toggle("end", endsNotebook(outputs));
    this.fill(this.places.map(() => html));
    this.isStored = false;
    for (const line of this.places.flatMap((place) => all(".files", place)))
      offerFiles(line, saved);
  }

  /** What the cell showed before stays, dimmed, under its error. */
  showError(error: Output): void {
    const innerHTML = htmlOf([error]);
    this.element.classList.remove("end");
    this.places[0].before(make("div", { className: "failure", id: FAILURE, innerHTML }));
  }

  private fill(htmls: string[]): void {
    for (const [index, place] of this.places.entries()) {
      place.innerHTML = htmls[index];
      drawFigures(place);
    }
    if (/<(table|pre)/.test(htmls[0])) markScrolling();
  }
}
