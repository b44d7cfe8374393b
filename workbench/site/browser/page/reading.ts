// The switches for code and theme, and what keeps tables and the focus in view.
import { all, make } from "./dom";

/** A browser may refuse storage, as some do for file://. The switch then holds for this page alone. */
function stored(key: string, value?: boolean): boolean | undefined {
  try {
    if (value !== undefined) localStorage.setItem(`outnumbered-${key}`, String(value));
    return JSON.parse(localStorage.getItem(`outnumbered-${key}`)!) ?? undefined;
  } catch {
    return undefined;
  }
}

function addSwitch(words: string, usual: boolean, apply: (on: boolean) => void): void {
  const box = make("input", { type: "checkbox", checked: stored(words) ?? usual });
  box.onchange = () => (stored(words, box.checked), apply(box.checked));
  apply(box.checked);
  document.querySelector("header")!.append(make("label", {}, box, ` ${words}`));
}

export function addSwitches(): void {
  const folds = all<HTMLDetailsElement>(".cell > details");
  const isLive = !!document.querySelector("script[data-live]");
  // A page with no panel shows its parameters as code, and a cell tagged `unfolded` starts open.
  const own = folds.filter(
    (fold) => !fold.open || (isLive && !fold.matches('[data-tags~="unfolded"] > *')),
  );
  if (folds.length)
    addSwitch("Show all code", false, (on) => own.forEach((fold) => (fold.open = on)));
  addSwitch("Dark theme", matchMedia("(prefers-color-scheme: dark)").matches, (on) => {
    document.documentElement.style.colorScheme = on ? "dark" : "light";
  });
}

/** The columns that name a row may take this share of a table's box. */
const ROOM_FOR_NAMES = 0.76;

function markEdges(box: HTMLElement): void {
  box.classList.toggle("more", box.scrollLeft + box.clientWidth < box.scrollWidth - 1);
  box.classList.toggle("scrolled", box.scrollLeft > 0);
}

const overflows = (box: HTMLElement): boolean => box.scrollWidth > box.clientWidth + 1;

/** Keeps the columns that name a row in view, as far as they leave room for the numbers. */
function pinNames(box: HTMLElement): void {
  const rows = all<HTMLTableRowElement>("tr", box);
  const columns = (box.dataset.names ?? "").split(" ");
  const names = rows.map((row) => [...row.cells].filter((_, at) => columns.includes(`${at}`)));
  for (const cell of names.flat()) cell.className = "name";
  box.classList.remove("tight");
  box.classList.toggle("tight", overflows(box));
  const widths = (names[0] ?? []).map((cell) => cell.getBoundingClientRect().width);
  const room = ROOM_FOR_NAMES * box.clientWidth;
  let left = 0;
  for (const [column, width] of widths.entries()) {
    if (left + width > room) break;
    for (const cells of names) {
      cells[column]?.classList.add("pinned");
      cells[column]?.style.setProperty("--left", `${left}px`);
    }
    left += width;
  }
}

/** What overflows says so, and can be reached by keyboard. */
export function markScrolling(): void {
  all(".table").forEach(pinNames);
  for (const box of all(".scroll, pre, .katex-display")) {
    const scrolls = box.classList.toggle("overflows", overflows(box));
    box.onscroll = () => markEdges(box);
    markEdges(box);
    if (scrolls) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

/** Tells the styles how much the panel covers, just before the browser scrolls to the focus. */
function measurePanel(): void {
  const { style } = document.documentElement;
  for (const panel of all("aside")) style.setProperty("--panel", `${panel.offsetHeight}px`);
  for (const status of all("aside .state"))
    style.setProperty("--status", `${status.offsetHeight}px`);
}

addEventListener("focusin", measurePanel);
addEventListener("resize", markScrolling);
addEventListener("load", markScrolling);
document.addEventListener("toggle", () => requestAnimationFrame(markScrolling), true);
