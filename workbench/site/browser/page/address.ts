// The values in the page's address, and in the browser's history.
import { asText, type Choices, type State } from "./state";

interface Entry {
  search: string;
  /**
   * The values that name the reader's files, or hold picks for them. They are the reader's, and of
   * no use to whoever gets the link, so they are kept in the history alone.
   */
  paths: Record<string, string>;
  choices: Choices;
}

function entryOf(state: State): Entry {
  const query = new URLSearchParams();
  const paths: Entry["paths"] = {};
  for (const parameter of state.inUse) {
    const { name, value, usual } = parameter;
    const text = state.textWithoutPicks(name);
    const hasFiles = state.pathsOf(parameter).length > 0;
    if (hasFiles || text !== state.text(name)) paths[name] = state.text(name);
    if (!hasFiles && (text !== asText(value) || text !== asText(usual))) query.set(name, text);
  }
  return { search: String(query) && `?${query}`, paths, choices: state.choices };
}

const isCurrent = ({ search, ...kept }: Entry): boolean =>
  search === location.search && JSON.stringify(kept) === JSON.stringify(history.state);

function write({ search, ...kept }: Entry, how: "pushState" | "replaceState"): void {
  // A path that starts with two slashes would pass for a host's name, so the address is given whole.
  const address = Object.assign(new URL(location.href), { search });
  history[how](kept, "", address);
}

/** Takes the values from the address, now and after Back or Forward. */
export function followAddress(state: State): void {
  function visit(): void {
    const paths = Object.entries<string>(history.state?.paths ?? {});
    state.visit(
      new Map([...new URLSearchParams(location.search), ...paths]),
      history.state?.choices,
    );
    // What was refused must not stay in the address.
    write(entryOf(state), "replaceState");
  }
  /** A link within the page makes an entry that does not yet know of the files. */
  function completeEntry(): void {
    if (history.state) return;
    const entry = entryOf(state);
    if (entry.search === location.search) write(entry, "replaceState");
  }
  addEventListener("popstate", () => {
    completeEntry();
    if (!isCurrent(entryOf(state))) visit();
  });
  // At a link to the place where the reader already is, Firefox would forget the files unannounced.
  addEventListener("click", (event) => {
    if (!location.hash || (event.target as Element).closest("a")?.href !== location.href) return;
    event.preventDefault();
    document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
  });
  visit();
}

/** Makes an entry in the history, if the values have changed. */
export function recordAddress(state: State): void {
  const entry = entryOf(state);
  if (!isCurrent(entry)) write(entry, "pushState");
}
