// Keeps the reader's edits in the browser's own storage, for their next visit.
import { button, make } from "./dom";
import type { State } from "./state";

/** Each edit, under the code that it replaces. */
type Edits = Record<string, string>;

/** Two sites may share a host, and so its storage. */
const KEY = `outnumbered-edits:${location.pathname.replace(/\/+/g, "/").replace(/\.html$/, "")}`;

function read(): Edits {
  try {
    const entries = Object.entries(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
    return Object.fromEntries(entries.filter(([, code]) => typeof code === "string")) as Edits;
  } catch {
    return {};
  }
}

/** Changes one edit alone, since another tab may have made others. Tells whether that worked. */
function write(place: string, code?: string): boolean {
  try {
    const json = JSON.stringify({ ...read(), [place]: code });
    if (json === "{}") localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, json);
    return true;
  } catch {
    return false;
  }
}

/** Shows an edit that has no cell, until the reader drops it. */
function strayNotice(place: string, code: string): HTMLElement {
  const drop = button("Drop this edit", () => write(place) && notice.remove());
  const notice = make(
    "div",
    { className: "notice stray" },
    "This notebook has changed since you made this edit, so it is not in use. Copy what you need.",
    make("pre", {}, code),
    make("div", { className: "tools" }, drop),
  );
  return notice;
}

export class KeptEdits {
  /** The notices of edits whose cells are no longer in the notebook. */
  readonly strays: HTMLElement[] = [];
  /** By cell: what its edit is kept under. Cells with the same code differ in what comes before them. */
  private readonly places: string[];
  /** By cell: what this page last read from the storage or wrote to it. */
  private readonly kept = new Map<number, string | undefined>();

  /** Edits come back as typed but not run, so one that never ends cannot lock its reader out. */
  constructor(private readonly state: State) {
    this.places = state.sources.map((source, index, sources) => {
      const isUnique = sources.indexOf(source) === sources.lastIndexOf(source);
      return JSON.stringify(isUnique ? source : sources.slice(0, index + 1));
    });
    for (const [place, code] of Object.entries(read())) {
      const index = this.places.indexOf(place);
      if (index < 0) this.strays.push(strayNotice(place, code));
      else {
        state.typed.set(index, code);
        this.kept.set(index, code);
      }
    }
    addEventListener("beforeunload", (event) => {
      if (this.isAtRisk) event.preventDefault();
    });
  }

  /** Whether an edit could not be kept, because the storage is refused or full. */
  get isAtRisk(): boolean {
    return [...this.state.typed].some(([index, code]) => this.kept.get(index) !== code);
  }

  save(): void {
    for (const [index, place] of this.places.entries()) {
      const code = this.state.typed.get(index);
      if (code !== this.kept.get(index) && write(place, code)) this.kept.set(index, code);
    }
  }
}
