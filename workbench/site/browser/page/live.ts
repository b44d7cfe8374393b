// Ties a page's panel and cells to the worker that runs them.
import { endsNotebook, joined } from "../../../kernel/messages";
import type { Live } from "../../live";
import type { FromWorker } from "../protocol";
import { Cell } from "./cell";
import { all, button, download, make } from "./dom";
import { Panel } from "./panel";
import { Runner } from "./runner";

export function goLive({ name, notebook, parameters }: Live): void {
  const stored = notebook.cells.filter(({ cell_type }) => cell_type === "code");
  const cells = all(".cell").map(
    (element, index) => new Cell(element, joined(stored[index].source), run),
  );
  const settings = cells.find(({ tags }) => tags.includes("parameters"));
  const storedSettings = settings?.source ?? "";
  const runner = new Runner(name, receive, (message) => rest(`The run failed: ${message}`));
  const panel = new Panel(parameters, runner.chosen, run);

  const status = make("span", { role: "status" }, "Change a value, and the page runs again.");
  const bar = make("progress", { max: cells.length, ariaLabel: "Progress" });
  const work = make("small");
  const stop = button(
    "Stop",
    () => (runner.stop(), rest("Stopped. Dimmed results are out of date.")),
  );
  const again = Object.assign(button("Run again", run), { hidden: true });
  const busy = make("div", { className: "busy", hidden: true }, bar, stop, work);
  const command = make("p", { className: "command", hidden: true });
  const tools = make(
    "div",
    { className: "tools" },
    button("Reset", () => panel.reset()),
    button("Download the notebook", downloadNotebook),
  );
  const fold = make(
    "details",
    { open: matchMedia("(min-width: 1100px)").matches },
    make("summary", {}, "Parameters"),
    panel.element,
    tools,
    command,
  );
  const aside = make(
    "aside",
    { ariaLabel: "Run this page" },
    make("div", { className: "state" }, status, again, busy),
    fold,
  );
  document.querySelector("main")!.before(aside);
  for (const event of ["focusin", "pointerenter"])
    aside.addEventListener(event, () => void runner.warmUp().catch(() => {}), { once: true });

  let finished = 0;
  let failed = false;

  function rest(words: string): void {
    status.textContent = words;
    busy.hidden = true;
    again.hidden = finished === cells.length || failed;
  }

  function run(): void {
    settings?.setSource(panel.source(storedSettings));
    // Two masters would contradict each other.
    panel.element.disabled = settings?.edited !== undefined;
    panel.blame();
    for (const cell of cells) cell.markStale();
    for (const notice of all("[data-stored]")) notice.remove();
    const words = cells.some(({ edited }) => edited !== undefined)
      ? `${name}.ipynb`
      : name + panel.settings;
    for (const prose of all(".defaults")) prose.classList.toggle("other-run", words !== name);
    const first = words.endsWith(".ipynb") ? "download the notebook and run " : "run ";
    command.replaceChildren(
      `For PDF and Word files of these results, ${first}`,
      make("code", {}, `npx outnumbered run ${words}`),
    );
    [finished, failed, bar.value, work.textContent, status.textContent] = [
      0,
      false,
      0,
      "",
      "Running...",
    ];
    [busy.hidden, command.hidden, again.hidden] = [false, false, true];
    runner.run(cells.map(({ edited, source }) => edited ?? source));
  }

  function receive(message: FromWorker): void {
    if (message.type === "progress") {
      const { label, share } = message;
      bar.value = finished + (share ?? 1);
      work.textContent = share === undefined ? "" : `${label}: ${Math.floor(100 * share)}%`;
    } else if (message.type === "cell") {
      const cell = cells[message.index];
      const last = message.outputs.at(-1);
      cell.show(message.outputs, message.saved);
      if (endsNotebook(message.outputs)) {
        for (const later of cells.slice(message.index + 1)) later.show([], {});
        return void (finished = cells.length);
      }
      if (last?.output_type !== "error") return void (bar.value = ++finished);
      failed = true;
      if (cell.edited === undefined) panel.blame(last.evalue);
    } else if (message.type === "done") {
      const own = panel.element.disabled
        ? " The parameters cell has your edits, so these controls are off."
        : "";
      rest(
        failed
          ? `Cell ${finished + 1} failed. Dimmed results are out of date.`
          : `Up to date.${own}`,
      );
    }
  }

  function downloadNotebook(): void {
    const typed = new Map(stored.map((cell, index) => [cell, cells[index].typed]));
    const copy = {
      ...notebook,
      cells: notebook.cells.map((cell) => ({ ...cell, source: typed.get(cell) ?? cell.source })),
    };
    download(
      `${name}.ipynb`,
      new Blob([JSON.stringify(copy, null, 1)], { type: "application/x-ipynb+json" }),
    );
  }

  if (panel.source(storedSettings) !== storedSettings) run();
}
