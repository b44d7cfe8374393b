// The lines of links under figures and tables: each link makes its file, at the size in the menu.
import { PRESETS, type SizeOptions } from "../../../figures/sizes";
import type { Made, Saved } from "../protocol";
import { all, download, make, setText } from "./dom";
import { loadExports } from "./export-frame";

/** Finds what `save` made, by its first path. */
export type FindSaved = (path: string) => Saved | Promise<Saved>;

const JOURNALS: Record<Exclude<keyof typeof PRESETS, "default">, string> = {
  nature: "Nature",
  "nature-wide": "Nature, wide",
  plos: "PLOS",
  apa: "APA",
};

const PICTURE = /\.(svg|pdf|png)$/;

/** One choice holds for all of a page's figures. With none, each has the size that its cell gave. */
let preset: keyof typeof JOURNALS | "" = "";

function makeMenu(): HTMLElement {
  const journals = Object.entries(JOURNALS).map(([value, name]) =>
    make("option", { value }, `${name} (${PRESETS[value as keyof typeof JOURNALS].width} mm)`),
  );
  const menu = make("select", {}, make("option", { value: "" }, "As saved"), ...journals);
  menu.value = preset;
  menu.onchange = () => {
    preset = menu.value as typeof preset;
    for (const other of all<HTMLSelectElement>(".files select")) other.value = preset;
    for (const note of all(".files small")) setText(note, "");
  };
  return make("label", {}, "Size ", menu);
}

/** The menu promises a journal's width, text and resolution, so a cell's own give way. */
const sizeFor = (own: SizeOptions, chosen: typeof preset): SizeOptions =>
  chosen ? { ...own, preset: chosen, width: undefined, fontSize: undefined, dpi: undefined } : own;

async function fileAt(path: string, saved: Saved, chosen: typeof preset): Promise<Made> {
  const { texts, table, figure, size } = saved;
  if (path in texts) return { file: new Blob([texts[path]]) };
  const { figureFile, wordFile } = await loadExports();
  if (table) return wordFile(table);
  return figureFile(figure!, sizeFor(size!, chosen), PICTURE.exec(path)![1]);
}

/** A new result has buttons, and a stored one has links to the files of `run`. */
const pathOf = (link: HTMLElement): string =>
  link.dataset.path ?? decodeURIComponent(link.getAttribute("href")!);

/** Makes one line of links work. */
export function offerFiles(line: HTMLElement, find: FindSaved): void {
  const links = all("a, button", line);
  const note = make("small", { hidden: true });
  const pictures = links.filter((link) => PICTURE.test(pathOf(link)));
  if (pictures.length) line.append(" · ", makeMenu());
  line.append(make("span", { ariaLive: "polite" }, note));

  function say(words = "", className = ""): void {
    setText(Object.assign(note, { className }), words);
  }

  async function offer(path: string): Promise<void> {
    const name = path.split("/").at(-1)!;
    const chosen = preset;
    say(`Making ${name}...`);
    try {
      const saved = await find(pathOf(links[0]).replace(PICTURE, ".svg"));
      const { file, remark } = await fileAt(path, saved, chosen);
      download(name, file);
      say(remark, "problem");
    } catch (error) {
      say((error as Error).message, "problem");
    }
  }

  for (const link of links)
    link.onclick = (event) => {
      if (!link.dataset.path && !(preset && pictures.includes(link))) return;
      event.preventDefault();
      void offer(pathOf(link));
    };
}
