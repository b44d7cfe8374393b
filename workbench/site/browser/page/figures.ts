// Makes each figure's picture interactive.
import type * as Plotly from "plotly.js-dist-min";
import type { Plot } from "../../../figures/fit";
import { all, button, loadAsset, make } from "./dom";
import { markScrolling } from "./reading";

const plotly = (): Promise<typeof Plotly> =>
  loadAsset("plotly.min.js").then(() => (window as unknown as { Plotly: typeof Plotly }).Plotly);

/** One at a time, with a pause between, so that the page keeps answering. */
let queue: Promise<unknown> = Promise.resolve();
const draws = new WeakMap<Element, () => Promise<void>>();
let printing = false;

function drawLater(holder: Element): void {
  queue = queue
    .then(draws.get(holder))
    .catch(reportError)
    .then(() => new Promise((done) => setTimeout(done)));
}

function activate(holder: HTMLElement): void {
  const { plot, phoneLayout }: { plot: Plot; phoneLayout?: Plot["layout"] } = JSON.parse(
    holder.dataset.plot!,
  );
  const room = holder.parentElement!;
  const widest = plot.layout?.width ?? 720;
  let enlarged = false;
  let drawnAt = 0;
  const enlarge = button("Enlarge", () => {
    enlarged = !enlarged;
    enlarge.textContent = enlarged ? "Fit to the screen" : "Enlarge";
    void draw();
  });
  const unzoom = Object.assign(
    button("Undo the zoom", () => ((drawnAt = 0), draw())),
    { hidden: true },
  );
  room.after(make("div", { className: "tools" }, enlarge, unzoom));

  async function draw(): Promise<void> {
    const { newPlot, relayout } = await plotly();
    const narrow = room.clientWidth < widest;
    const width = narrow && !enlarged && !printing ? room.clientWidth : widest;
    enlarge.hidden = !narrow;
    if (!holder.isConnected || width === drawnAt) return;
    [drawnAt, unzoom.hidden] = [width, true];
    const layout = {
      ...((width < widest && phoneLayout) || plot.layout),
      width,
      ...(narrow && { dragmode: false }),
    };
    // Plotly's own buttons would each be a stop for the Tab key.
    const config = { ...plot.config, displayModeBar: false, showTips: false };
    holder.querySelector("img")?.remove();
    holder.style.cssText = `width:${width}px;--width:${width};--height:${layout.height}`;
    const drawn = await newPlot(
      holder,
      structuredClone({ data: plot.data, layout, config }) as never,
    );
    // With this, the styles can scale the drawing to a sheet.
    for (const layer of all(".main-svg", holder))
      layer.setAttribute("viewBox", `0 0 ${width} ${layout.height}`);
    drawn.on("plotly_relayout", (change) => {
      const zoomed = Object.keys(change).flatMap(
        (key) => /^([xy]axis\d*)\.range/.exec(key)?.[1] ?? [],
      );
      if (zoomed.length) unzoom.hidden = false;
      // Our ticks on a log axis are too far apart for a close look.
      const logs = zoomed.filter((axis) => layout[axis as "xaxis"]?.type === "log");
      if (logs.length)
        void relayout(
          holder,
          Object.fromEntries(logs.map((axis) => [`${axis}.tickmode`, "auto"])) as never,
        );
    });
    markScrolling();
  }
  draws.set(holder, draw);
  // A figure beside sliders is drawn before the screen is next painted, or it would blink.
  if (holder.closest(".board")) draw().catch(reportError);
  else drawLater(holder);
}

export const drawFigures = (root: ParentNode): void => all("[data-plot]", root).forEach(activate);

addEventListener("resize", () => all("[data-plot]").forEach(drawLater));
// A printer does not wait for the queue, and has room for the full layout even from a phone.
addEventListener("beforeprint", () => {
  printing = true;
  for (const holder of all("[data-plot]")) draws.get(holder)?.().catch(reportError);
});
addEventListener("afterprint", () => {
  printing = false;
  all("[data-plot]").forEach(drawLater);
});
