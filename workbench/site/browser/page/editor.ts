// The code of one cell in a live page, which the reader can edit.
import { CodeJar } from "codejar";
import { highlight } from "../../highlight";
import { button, make, setText } from "./dom";
import type { State } from "./state";

const NOT_RUN = "Your edit has not been run. The results are from the code as it was before.";

/** Makes the cell editable, and gives a function that brings it in line with the state. */
export function makeEditor(
  cell: HTMLElement,
  index: number,
  state: State,
  onRun: () => void,
): () => void {
  const fold = cell.querySelector("details")!;
  const code = fold.querySelector("code")!;
  const note = make("p", { className: "not-run" });
  const edit = button("Edit", startEditing);
  const run = button("Run (Shift+Enter)", onRun);
  const undo = button("Undo my edits", () => state.drop([index]));
  fold.append(make("div", { className: "tools" }, edit, run, undo));
  fold.after(note);
  if (state.typed.has(index)) fold.open = true;
  let shown = state.sources[index];

  function noteTyping(): void {
    if (code.textContent === shown) return;
    shown = code.textContent!;
    state.type(index, shown);
  }

  function startEditing(): void {
    // Tab stays free to leave the editor.
    const options = { catchTab: false, addClosing: false, tab: "  " };
    const colour = (): void => void (code.innerHTML = highlight(code.textContent!));
    // The editor's own undo is no input, and dictated or dropped text is no update.
    CodeJar(code, colour, options).onUpdate(noteTyping);
    code.addEventListener("input", noteTyping);
    Object.assign(code, { role: "textbox", ariaLabel: "Code", ariaMultiLine: "true" }).focus();
    edit.hidden = true;
    run.hidden = false;
  }

  function runOnShiftEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !event.shiftKey || event.target !== code) return;
    event.preventDefault();
    event.stopPropagation();
    noteTyping();
    onRun();
  }
  cell.addEventListener("keydown", runOnShiftEnter, true);

  return () => {
    const isEdited = state.editedCells.includes(index);
    const isNotRun = state.cellsNotRun.includes(index);
    if (shown !== state.codeShown(index)) {
      shown = state.codeShown(index);
      code.innerHTML = highlight(shown);
    }
    cell.classList.toggle("changed", isEdited);
    undo.hidden = !isEdited;
    run.hidden = !edit.hidden && !isNotRun;
    setText(note, isNotRun ? NOT_RUN : "");
  };
}
