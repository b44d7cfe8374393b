// The switches for code and theme, and signs that a table scrolls.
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
  // A page with no panel shows its parameters as code.
  const own = folds.filter((fold) => isLive || !fold.open);
  if (folds.length)
    addSwitch("Show all code", false, (on) => own.forEach((fold) => (fold.open = on)));
  addSwitch("Dark theme", matchMedia("(prefers-color-scheme: dark)").matches, (on) => {
    document.documentElement.style.colorScheme = on ? "dark" : "light";
  });
}

const markMore = (box: HTMLElement): boolean =>
  box.classList.toggle("more", box.scrollLeft + box.clientWidth < box.scrollWidth - 1);

/** What overflows says so, and can be reached by keyboard. */
export function markScrolling(): void {
  for (const box of all(".scroll, pre, .katex-display")) {
    // Row labels stay in view, so they must leave room for the numbers.
    box.classList.remove("long-labels");
    if ((box.querySelector("td")?.offsetWidth ?? 0) > 0.45 * box.clientWidth)
      box.classList.add("long-labels");
    const overflows = box.scrollWidth > box.clientWidth + 1;
    box.classList.toggle("overflows", overflows);
    box.onscroll = () => markMore(box);
    markMore(box);
    if (overflows) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

addEventListener("resize", markScrolling);
addEventListener("load", markScrolling);
document.addEventListener("toggle", () => requestAnimationFrame(markScrolling), true);
