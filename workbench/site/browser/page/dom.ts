/** Text among `children` stays text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (words: string, onclick: () => unknown): HTMLButtonElement =>
  make("button", { type: "button", onclick }, words);

/** Hides an element that has nothing to say. A screen reader would repeat text that is set again. */
export function setText(element: HTMLElement, text: string): void {
  element.hidden = !text;
  if (element.textContent !== text) element.textContent = text;
}

export const all = <Found extends HTMLElement>(
  selector: string,
  root: ParentNode = document,
): Found[] => [...root.querySelectorAll<Found>(selector)];

export function download(name: string, file: Blob): void {
  make("a", { download: name, href: URL.createObjectURL(file) }).click();
}

const folder = (document.currentScript as HTMLScriptElement).src;
const loads = new Map<string, Promise<string | undefined>>();

Object.assign(window, {
  outnumberedAsset: (text: string) => Object.assign(document.currentScript!, { held: text }),
});

export const assetAddress = (name: string): string =>
  new URL(`./${name.split("/").map(encodeURIComponent).join("/")}`, folder).href;

export const notLoaded = (name: string): Error =>
  new Error(`${name} could not be loaded. Keep the folder outnumbered-assets beside this page.`);

/** Runs one of our scripts, once, and gives the text that it holds, if any. */
export function loadAsset(name: string): Promise<string | undefined> {
  const load = (): Promise<string | undefined> =>
    new Promise((resolve, reject) => {
      const script: HTMLScriptElement & { held?: string } = make("script", {
        src: assetAddress(name),
        onload: () => resolve(script.held),
        onerror: () => {
          loads.delete(name);
          reject(notLoaded(name));
        },
      });
      document.head.append(script);
    });
  return loads.get(name) ?? loads.set(name, load()).get(name)!;
}
