// The outputs of one code cell in a live page.
import { endsNotebook, isFigure, type Output } from "../../../kernel/messages";
import { captionedFigureHtml, escape, leftBehind, outputsHtml } from "../../outputs";
import type { Saved } from "../protocol";
import { all, make } from "./dom";
import { type FindSaved, offerFiles } from "./downloads";
import { drawFigures } from "./figures";
import { unfold } from "./notes";
import { markScrolling } from "./reading";

/** The id of the error that ended the run. */
export const FAILURE = "run:failure";

const htmlOf = (outputs: Output[]): string =>
  outputsHtml(outputs, {
    linkTo: (path, words) =>
      `<button type="button" data-path="${escape(path)}">${escape(words)}</button>`,
  });

export class Cell {
  /** A summary, a large result and a lead figure have a place in the page's opening. */
  private readonly places: HTMLElement[];
  private readonly storedHtml: string[];
  private readonly storedEnds: boolean;
  private isStored = true;

  constructor(
    private readonly element: HTMLElement,
    private readonly findStored: FindSaved,
  ) {
    const copies = all(`.opening [data-cell="${all(".cell").indexOf(element)}"]`);
    this.places = [...all(".outputs", element), ...copies];
    this.storedHtml = this.places.map(({ innerHTML }) => innerHTML);
    this.storedEnds = element.classList.contains("end");
    this.offer(findStored);
  }

  markStale(isStale = true): void {
    this.element.querySelector(":scope > .failure")?.remove();
    for (const place of this.places) place.classList.toggle("stale", isStale);
  }

  showStored(): void {
    this.markStale(false);
    this.element.classList.toggle("end", this.storedEnds);
    if (!this.isStored) this.fill(this.storedHtml, this.findStored);
    this.isStored = true;
  }

  show(outputs: Output[], saved: Record<string, Saved>): void {
    this.markStale(false);
    this.element.classList.toggle("end", endsNotebook(outputs));
    const figure = outputs.filter(isFigure).slice(0, 1);
    const isLead = this.element.matches('[data-tags~="lead"]');
    const htmlFor = (place: HTMLElement): string => {
      if (place.matches(".board .lead > *")) return figure.map(captionedFigureHtml).join("");
      if (place.matches(".lead > *")) return htmlOf(figure);
      return htmlOf(place.matches(".moved > *") ? leftBehind(outputs, isLead) : outputs);
    };
    this.fill(this.places.map(htmlFor), (path) => saved[path]);
    this.isStored = false;
  }

  /** What the cell showed before stays, dimmed, under its error. */
  showError(error: Output): void {
    const innerHTML = htmlOf([error]);
    this.element.classList.remove("end");
    unfold(this.element);
    this.places[0].before(make("div", { className: "failure", id: FAILURE, innerHTML }));
  }

  private offer(find: FindSaved): void {
    for (const line of this.places.flatMap((place) => all(".files", place))) offerFiles(line, find);
  }

  private fill(htmls: string[], find: FindSaved): void {
    for (const [index, place] of this.places.entries()) {
      place.innerHTML = htmls[index];
      drawFigures(place);
    }
    this.offer(find);
    if (/<(table|pre)/.test(htmls[0])) markScrolling();
  }
}
