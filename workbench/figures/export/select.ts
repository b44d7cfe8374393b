// jsdom compiles each selector and builds live lists for it, which took a fifth of an export.
// Nearly all of Plotly's are a tag and a class, which a plain walk finds far sooner.
import type { DOMWindow } from "jsdom";

const TAG_AND_CLASS = /^([a-z]*)(?:\.([\w-]+))?$/;

function walk(root: Element, [, tag, name]: string[], most: number): Element[] {
  const found: Element[] = [];
  const visit = (parent: Element): void => {
    let child = parent.firstElementChild;
    for (; child && found.length < most; child = child.nextElementSibling) {
      const hasTag = !tag || child.localName === tag;
      if (hasTag && (!name || child.getAttribute("class")?.split(" ").includes(name)))
        found.push(child);
      visit(child);
    }
  };
  visit(root);
  return found;
}

export function quickenSelectors({ Element: { prototype } }: DOMWindow): void {
  const { querySelector, querySelectorAll } = prototype;
  Object.assign(prototype, {
    querySelector(this: Element, selector: string) {
      const parts = TAG_AND_CLASS.exec(selector);
      return parts ? (walk(this, parts, 1)[0] ?? null) : querySelector.call(this, selector);
    },
    querySelectorAll(this: Element, selector: string) {
      const parts = TAG_AND_CLASS.exec(selector);
      return parts ? walk(this, parts, Infinity) : querySelectorAll.call(this, selector);
    },
  });
}
