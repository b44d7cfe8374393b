// One code cell of a live page: its editor and its outputs.
import { CodeJar } from "codejar";
import { endsNotebook, type Output } from "../../../kernel/messages";
import { highlight } from "../../highlight";
import { escape, outputsHtml } from "../../outputs";
import type { Saved } from "../protocol";
import { all, button, make } from "./dom";
import { offer } from "./downloads";
import { drawFigures } from "./figures";
import { markScrolling } from "./reading";

export class Cell {
  /** The reader's own version, once they have run one. */
  edited?: string;
  readonly tags: string[];
  /** A summary is shown twice. */
  private readonly places: HTMLElement[];
  private readonly code: HTMLElement;
  private editor?: CodeJar;

  constructor(
    private readonly element: HTMLElement,
    public source: string,
    onRun: () => void,
  ) {
    this.tags = element.dataset.tags!.split(" ");
    this.code = element.querySelector("code")!;
    const summary = all(".summary > .outputs")[all('.cell[data-tags~="summary"]').indexOf(element)];
    this.places = [...all(".outputs", element), ...(summary ? [summary] : [])];
    const run = (): void => {
      const typed = this.editor!.toString();
      this.edited = typed === this.source ? undefined : typed;
      undo.hidden = this.edited === undefined;
      element.classList.toggle("changed", !undo.hidden);
      onRun();
    };
    const undo = Object.assign(
      button("Undo my edits", () => (this.editor!.updateCode(this.source), run())),
      { hidden: true },
    );
    const action = button("Edit", () => {
      // Tab stays free to leave the editor.
      this.editor = CodeJar(this.code, (box) => (box.innerHTML = highlight(box.textContent!)), {
        catchTab: false,
        addClosing: false,
        tab: "  ",
      });
      Object.assign(this.code, {
        role: "textbox",
        ariaLabel: "Code",
        ariaMultiLine: "true",
      }).focus();
      Object.assign(action, { textContent: "Run (Shift+Enter)", onclick: run });
    });
    element.addEventListener(
      "keydown",
      (event) => {
        if (event.key !== "Enter" || !event.shiftKey || event.target !== this.code) return;
        event.preventDefault();
        event.stopPropagation();
        run();
      },
      true,
    );
    element.querySelector("details")!.append(make("div", { className: "tools" }, action, undo));
  }

  /** What is in the editor, run or not. */
  get typed(): string {
    return this.editor?.toString() ?? this.source;
  }

  setSource(source: string): void {
    if (this.typed === this.source) this.code.innerHTML = highlight(source);
    this.source = source;
  }

  markStale(): void {
    for (const place of this.places) place.classList.add("stale");
  }

  show(outputs: Output[], saved: Record<string, Saved>): void {
    const failed = outputs.at(-1)?.output_type === "error";
    const html = outputsHtml(failed ? outputs.slice(-1) : outputs, {
      linkTo: (path, words) =>
        `<button type="button" data-path="${escape(path)}">${escape(words)}</button>`,
    });
    this.element.querySelector(":scope > .failure")?.remove();
    this.element.classList.toggle("end", endsNotebook(outputs));
    // What the cell showed before stays, dimmed, under its error.
    if (failed)
      return this.places[0].before(make("div", { className: "failure", innerHTML: html }));
    for (const place of this.places) {
      place.innerHTML = html;
      place.classList.remove("stale");
      for (const files of all(".files", place)) {
        const links = all("[data-path]", files);
        for (const link of links)
          link.onclick = () => offer(link.dataset.path!, saved[links[0].dataset.path!]);
      }
      drawFigures(place);
    }
    if (html.includes("<table")) markScrolling();
  }
}
