// Puts a live page together. Controls and editors change the state, and all else follows it.
import type { Live } from "../../live";
import { followAddress, recordAddress } from "./address";
import { all, button, make } from "./dom";
import { makeEditor } from "./editor";
import { KeptEdits } from "./kept-edits";
import { downloadNotebook } from "./notebook-copy";
import { isBoardStale, makeSliders, showEnding, showOpening } from "./opening";
import { makePanel } from "./panel";
import { makeRecord } from "./record";
import { Results } from "./results";
import { State } from "./state";
import { makeStatus } from "./status";

const AT_RISK = "This browser cannot keep your edits. Download the notebook before you leave.";

/** On a narrow screen, the panel covers part of the page. */
const isWide = (): boolean => matchMedia("(min-width: 1100px)").matches;

export function goLive(live: Live): void {
  const state = new State(live);
  const kept = new KeptEdits(state);
  const results = new Results(live.name, state, showRun);
  const status = makeStatus(state, results, () => (fold.open = isWide()));
  const panel = makePanel(state);
  const showSliders = makeSliders(state);
  const showRecord = makeRecord(state);
  const editors = all(".cell").map((cell, index) =>
    makeEditor(cell, index, state, () => runCell(index)),
  );

  const atRisk = make("p", { className: "problem", role: "alert" }, AT_RISK);
  const dropAll = button("Undo all my edits", () => {
    if (confirm("Undo your edits to every cell of this page?")) state.drop(state.editedCells);
  });
  const tools = make(
    "div",
    { className: "tools" },
    button("Reset", () => state.reset()),
    button("Download the notebook", () => downloadNotebook(live, state)),
    dropAll,
  );
  const title = make("summary", {}, "Parameters");
  const fold = make("details", { open: isWide() }, title, panel.element, tools);
  const aside = make("aside", { ariaLabel: "Run this page" }, status.element, atRisk, fold);
  document.querySelector("main")!.before(aside);
  document.querySelector("main h1")!.after(status.onPaper, ...kept.strays);
  // If the runtime cannot be loaded, the first run says so.
  const warmUp = (): void => void results.runner.warmUp().catch(() => {});
  for (const event of ["focusin", "pointerenter"])
    aside.addEventListener(event, warmUp, { once: true });
  if (live.notebook.metadata.sliders) warmUp();

  function runCell(index: number): void {
    if (state.cellsNotRun.includes(index)) state.run([index]);
    else results.refresh();
  }

  /** A drag that started a run at every step would show nothing until it stopped, so steps wait. */
  function followWhenFree(): void {
    if (results.phase.is !== "running" || !isBoardStale()) results.follow();
  }

  function showRun(): void {
    followWhenFree();
    status.show();
    showEnding(results.isCurrent);
    panel.show(results.blame.fault);
  }

  state.onChange = (isPassing) => {
    kept.save();
    if (!isPassing) results.follow();
    showOpening(state, live.wasEdited);
    showRun();
    showSliders();
    showRecord();
    for (const showEditor of editors) showEditor();
    atRisk.hidden = !kept.isAtRisk;
    dropAll.hidden = !state.editedCells.length;
    if (!isPassing) recordAddress(state);
  };
  followAddress(state);
}
